package dev.assay.bench;

import dev.assay.exec.Executor;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.pipeline.Passes;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.graalvm.polyglot.Context;

/**
 * Times Assay beside its peers: {@code [run [NAME...]] [start] [interpreter] [opt] [api] [scale]},
 * or with no argument all of them. A peer that is not installed is left out.
 */
public final class Speed {
  static final Path ASSAY = Project.root().resolve("launcher/target/dist/bin/assay");

  private static final String HELLO = "int puts(const char *); int main(void) { puts(\"hello\"); }";

  private Speed() {}

  public static void main(String[] arguments) throws IOException {
    List<String> words =
        arguments.length > 0
            ? List.of(arguments)
            : List.of("run", "start", "interpreter", "opt", "api", "scale");
    Path directory = Files.createTempDirectory("assay-speed");
    // The first command fills the start-up caches.
    Timing.of(ASSAY, "--version");

    if (words.contains("run")) {
      ProgramSpeed.comparePeers(ProgramSpeed.sources(words), directory);
    }
    if (words.contains("start")) {
      startUp(directory);
    }
    if (words.contains("interpreter")) {
      ProgramSpeed.interpreter(ProgramSpeed.sources(words), directory);
    }
    if (words.contains("opt")) {
      optimize(directory);
    }
    if (words.contains("api")) {
      calls();
    }
    if (words.contains("scale")) {
      Scaling.measure(directory);
    }
  }

  private static void startUp(Path directory) throws IOException {
    Path source = Files.writeString(directory.resolve("hello.c"), HELLO);
    Path hello = Tools.emitIr(source, "-O2", directory);
    System.out.println("run hello: " + Timing.median(ASSAY, "run", hello));
    System.out.println(
        "diff of one pair: "
            + Timing.median(ASSAY, "diff", Project.root().resolve("examples/stale-nsw.ll")));
    Sulong.command(source, directory)
        .ifPresent(
            command -> System.out.println("Sulong, hello: " + Timing.median(command.toArray())));
  }

  private static void optimize(Path directory) throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("stb_image.c"),
            "#define STB_IMAGE_IMPLEMENTATION\n#define STBI_NO_SIMD\n#include <stb/stb_image.h>\n");
    Path ir = Tools.emitIr(source, "-O2 -Xclang -disable-llvm-passes", directory);
    System.out.println(
        "opt of stb_image: "
            + Timing.of(ASSAY, "opt", ir, "--disable-output", "--reproducers", directory));
    System.out.println(
        "the same with --no-validate: "
            + Timing.median(ASSAY, "opt", ir, "--disable-output", "--no-validate"));
    String passes = MachineInstructions.forLlvm(Passes.defaultPipeline());
    System.out.println(
        "opt-22 with the same passes: "
            + Timing.median("opt-22", "-disable-output", "-passes=" + passes, ir));
  }

  private static void calls() throws IOException {
    String text = Files.readString(Project.root().resolve("examples/gcd.ll"));
    IrModule module = IrReader.read("gcd.ll", text);
    Function gcd = module.function("gcd");
    try (Executor executor = new Executor(module);
        Context context = Context.create("assay")) {
      org.graalvm.polyglot.Value member = context.eval("assay", text).getMember("gcd");
      System.out.printf("Executor.call: %.0f ns%n", nanosEach(() -> executor.call(gcd, 12L, 18L)));
      System.out.printf("Value.execute: %.0f ns%n", nanosEach(() -> member.execute(12, 18)));
      System.out.printf(
          "a new Executor and one call: %.0f ns%n",
          nanosEach(() -> new Executor(module).call(gcd, 12L, 18L)));
    }
  }

  /** The last of ten seconds counts, since the JIT needs several for all that makes an executor. */
  private static double nanosEach(Runnable work) {
    long calls = 0;
    for (int second = 0; second < 10; second++) {
      calls = 0;
      for (long end = System.nanoTime() + 1_000_000_000; System.nanoTime() < end; calls += 100) {
        for (int i = 0; i < 100; i++) {
          work.run();
        }
      }
    }
    return 1e9 / calls;
  }
}
