package dev.assay.audit.llvm;

import dev.assay.source.InputException;
import dev.assay.source.OutputFile;
import dev.assay.tool.ExternalTool;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs LLVM's command-line tools, and optionally keeps their answers so that each is paid for once.
 */
public final class LlvmTools {
  private static final Duration TIMEOUT = Duration.ofMinutes(30);
  private static final int MESSAGE_LINES = 6;

  private final @Nullable Path cache;

  /** With a directory, answers are kept there by tool, arguments and input. */
  public LlvmTools(@Nullable Path cache) {
    this.cache = cache;
  }

  /** What the tool writes to standard output. */
  public String output(String tool, List<String> arguments, String input) {
    return answer(tool, arguments, input, false);
  }

  /** What the tool writes to standard error, as LLVM's analysis printers do. */
  String report(String tool, List<String> arguments, String input) {
    return answer(tool, arguments, input, true);
  }

  private String answer(String tool, List<String> arguments, String input, boolean fromError) {
    try {
      if (cache == null) {
        return run(tool, arguments, input, fromError);
      }
      byte[] key =
          (tool + " " + String.join(" ", arguments) + "\n" + input)
              .getBytes(StandardCharsets.UTF_8);
      Path kept =
          cache.resolve(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(key)));
      if (!Files.exists(kept)) {
        OutputFile.createDirectories(cache);
        OutputFile.replace(kept, run(tool, arguments, input, fromError));
      }
      return Files.readString(kept);
    } catch (IOException e) {
      throw InputException.cannot("run", tool, e);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String run(String tool, List<String> arguments, String input, boolean fromError)
      throws IOException {
    ExternalTool program =
        ExternalTool.llvm(tool)
            .orElseThrow(
                () ->
                    new InputException(
                        "this needs "
                            + tool
                            + " from LLVM "
                            + ExternalTool.LLVM_VERSION
                            + ", which is not on the PATH"));
    ExternalTool.Result result = program.run(arguments, input, TIMEOUT);
    // LLVM only warns about an unknown processor, and then models another.
    if (!result.succeeded() || result.errors().contains("is not a recognized")) {
      String messages =
          result.errors().lines().distinct().limit(MESSAGE_LINES).collect(Collectors.joining("\n"));
      throw new InputException(
          tool
              + " "
              + String.join(" ", arguments)
              + (result.timedOut() ? " timed out" : " failed:\n" + messages));
    }
    return fromError ? result.errors() : result.text();
  }
}
