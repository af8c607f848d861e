package dev.assay.target;

import dev.assay.source.InputException;
import dev.assay.source.Position;
import dev.assay.source.SourceFile;
import dev.assay.source.Suggestion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds targets: the built-in ones by name or by triple, and users' own by path. */
public final class Targets {
  public static final List<String> BUILT_IN =
      List.of("generic", "x86-64-v3", "aarch64", "armv8a", "thumbv8m", "riscv64");

  /** The parts of the built-in targets that are facts of the instruction set, and not measured. */
  private static final List<String> INSTRUCTION_SETS =
      List.of("x86-64-isa", "aarch64-isa", "armv8a-isa", "thumbv8m-isa", "riscv64-isa");

  private static final int MAX_FILE_BYTES = 4 << 20;

  /** Also what stops a file that extends itself. */
  private static final int MAX_EXTENDS_DEPTH = 16;

  private Targets() {}

  /**
   * The built-in target of this name, or else the target file at this path.
   *
   * @throws InputException if there is neither, or the file has a mistake
   */
  public static Target load(String nameOrPath) {
    return load(nameOrPath, Path.of(""), null, 0);
  }

  /** The target as {@link #load} gives it, for a processor that lacks these features of LLVM's. */
  public static Target loadWithout(String nameOrPath, Set<String> features) {
    Target target = load(nameOrPath);
    target.vectorBitsWithout.forEach(
        (feature, bits) -> {
          if (features.contains(feature)) {
            target.settings.merge(Setting.VECTOR_BITS, bits, Math::min);
          }
        });
    return target;
  }

  /** Reads a target file that is already in memory. */
  public static Target read(SourceFile file) {
    return read(file, Path.of(""), 0);
  }

  /** The name of the built-in target that is closest to a module's triple. */
  public static String nameForTriple(@Nullable String triple) {
    String architecture = triple == null ? "" : triple.split("-", 2)[0];
    if (architecture.startsWith("x86_64") || architecture.equals("amd64")) {
      return "x86-64-v3";
    }
    if (architecture.startsWith("aarch64") || architecture.startsWith("arm64")) {
      return "aarch64";
    }
    if (architecture.matches("(thumb|arm)(eb)?v[\\d.]+e?m.*")) {
      return "thumbv8m";
    }
    if (architecture.startsWith("arm") || architecture.startsWith("thumb")) {
      return "armv8a";
    }
    return architecture.equals("riscv64") ? "riscv64" : "generic";
  }

  /** Whether a name means a file that ships with Assay, and not a path. */
  public static boolean isBuiltIn(String name) {
    return BUILT_IN.contains(name) || INSTRUCTION_SETS.contains(name);
  }

  private static Target load(String name, Path directory, @Nullable Position namedAt, int depth) {
    if (depth > MAX_EXTENDS_DEPTH) {
      throw new InputException(
          namedAt,
          "target files extend each other in a circle, or more than "
              + MAX_EXTENDS_DEPTH
              + " deep");
    }
    try {
      if (isBuiltIn(name)) {
        try (InputStream in =
            Objects.requireNonNull(Targets.class.getResourceAsStream(name + ".target"))) {
          return read(new SourceFile(name + ".target", in.readAllBytes()), directory, depth);
        }
      }
      Path path = directory.resolve(name);
      if (!Files.isRegularFile(path)) {
        throw new InputException(
            namedAt,
            "'"
                + name
                + "' is neither a target file nor one of "
                + String.join(", ", BUILT_IN)
                + Suggestion.didYouMean(name, BUILT_IN));
      }
      if (Files.size(path) > MAX_FILE_BYTES) {
        throw new InputException(
            namedAt, path + " is larger than the 4 MiB that a target file may be");
      }
      return read(
          new SourceFile(path.toString(), Files.readAllBytes(path)),
          path.resolveSibling(""),
          depth);
    } catch (IOException | InvalidPathException e) {
      throw new InputException(
          namedAt, "cannot read the target file '" + name + "': " + e.getMessage());
    }
  }

  private static Target read(SourceFile file, Path directory, int depth) {
    return TargetReader.read(
        file, base -> load(base.text(), directory, base.position(), depth + 1));
  }
}
