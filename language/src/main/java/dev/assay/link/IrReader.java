package dev.assay.link;

import dev.assay.ir.IrModule;
import dev.assay.source.InputException;
import dev.assay.source.SourceFile;
import dev.assay.text.InputLimits;
import dev.assay.text.IrParser;
import dev.assay.tool.ExternalTool;
import dev.assay.verify.Verifier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a module, as text or as bitcode, and verifies it. Every failure is an {@link
 * InputException}.
 */
public final class IrReader {
  private static final Duration DISASSEMBLY_TIMEOUT = Duration.ofMinutes(10);
  private static final List<String> BITCODE_MAGIC = List.of("4243c0de", "dec0170b");

  private IrReader() {}

  public static IrModule read(Path file) {
    String compiler = compilerFor(file.toString());
    if (compiler != null) {
      throw new InputException("'" + file + "' is not IR; make that with " + compiler);
    }
    try (InputStream stream = Files.newInputStream(file)) {
      checkSize(file.toString(), Files.size(file));
      return read(file.toString(), stream);
    } catch (IOException e) {
      throw InputException.cannot("read", file, e);
    }
  }

  private static @Nullable String compilerFor(String name) {
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".c", ".cc", ".cpp", ".cxx" -> "clang-" + ExternalTool.LLVM_VERSION + " -S -emit-llvm";
      case ".rs" -> "rustc -O -Clto=fat -Cpanic=abort --emit=llvm-ir,link";
      default -> null;
    };
  }

  /** Reads a stream to its end; {@code name} stands for it in messages. */
  public static IrModule read(String name, InputStream stream) {
    try {
      byte[] bytes = stream.readNBytes(InputLimits.FILE_BYTES + 1);
      checkSize(name, bytes.length);
      return read(new SourceFile(name, bytes));
    } catch (IOException e) {
      throw InputException.cannot("read", name, e);
    }
  }

  /** Reads IR that is in a string. */
  public static IrModule read(String name, String text) {
    return read(SourceFile.of(name, text));
  }

  public static IrModule read(SourceFile file) {
    IrModule module = IrParser.parse(isBitcode(file.bytes()) ? disassemble(file) : file);
    Verifier.verify(module);
    return module;
  }

  private static void checkSize(String name, long size) {
    if (size > InputLimits.FILE_BYTES) {
      throw new InputException(
          name + " is larger than the limit of " + (InputLimits.FILE_BYTES >> 20) + " MiB");
    }
  }

  private static boolean isBitcode(byte[] bytes) {
    return bytes.length >= 4 && BITCODE_MAGIC.contains(HexFormat.of().formatHex(bytes, 0, 4));
  }

  /** Positions in the result are those of the text that {@code llvm-dis} prints. */
  private static SourceFile disassemble(SourceFile bitcode) {
    ExternalTool tool =
        ExternalTool.llvm("llvm-dis")
            .orElseThrow(
                () ->
                    new InputException(
                        bitcode.name()
                            + " is bitcode; to read it, install llvm-dis-"
                            + ExternalTool.LLVM_VERSION));
    try {
      ExternalTool.Result result =
          tool.run(List.of("-", "-o", "-"), bitcode.bytes(), DISASSEMBLY_TIMEOUT);
      if (!result.succeeded()) {
        throw new InputException(
            "cannot read the bitcode in "
                + bitcode.name()
                + ": "
                + result.errors().lines().findFirst().orElse("llvm-dis failed"));
      }
      return new SourceFile(bitcode.name(), result.output());
    } catch (IOException e) {
      throw InputException.cannot("read the bitcode in", bitcode.name(), e);
    }
  }
}
