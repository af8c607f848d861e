package dev.assay.bench;

import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import dev.assay.tool.ExternalTool;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.graalvm.polyglot.Context;

/** Runs bitcode on Sulong, a peer. {@code mvn -Psulong -DskipTests package} fetches it. */
final class Sulong {
  private Sulong() {}

  /** The command that runs the C source, if Sulong and the clang that it needs are installed. */
  static Optional<List<Object>> command(Path source, Path directory) {
    Path jars = Path.of(System.getProperty("sulong", "target/sulong")).toAbsolutePath();
    Path dist = Speed.ASSAY.getParent().getParent();
    if (!Files.isDirectory(jars)
        || ExternalTool.find("clang-19").isEmpty()
        || !source.toString().endsWith(".c")) {
      return Optional.empty();
    }
    Path bitcode = directory.resolve(source.getFileName() + ".bc");
    Tools.output(
        "clang-19",
        "-w",
        "-O2",
        "-fno-vectorize",
        "-fno-slp-vectorize",
        "--target=x86_64-unknown-linux-gnu",
        "-c",
        "-emit-llvm",
        source,
        "-o",
        bitcode);
    return Optional.of(
        List.of(
            dist.resolve("runtime/bin/java"),
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:+EnableJVMCI",
            "--enable-native-access=ALL-UNNAMED,org.graalvm.truffle",
            "--sun-misc-unsafe-memory-access=allow",
            "-Dpolyglot.engine.MultiTier=false",
            "--module-path",
            dist.resolve("compiler") + File.pathSeparator + jars,
            "--add-modules=jdk.graal.compiler",
            "-cp",
            Project.root().resolve("tests/target/test-classes"),
            Launch.class.getName(),
            bitcode));
  }

  static final class Launch {
    private Launch() {}

    public static void main(String[] arguments) throws IOException {
      try (Context context =
          Context.newBuilder("llvm")
              .allowAllAccess(true)
              .arguments("llvm", Arrays.copyOfRange(arguments, 1, arguments.length))
              .build()) {
        context
            .eval(org.graalvm.polyglot.Source.newBuilder("llvm", new File(arguments[0])).build())
            .execute();
      }
    }
  }
}
