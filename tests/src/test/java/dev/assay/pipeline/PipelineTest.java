package dev.assay.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import dev.assay.testing.PassChecks;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link PassChecks} on a sample of inputs. {@code PassSweep} runs them on whole sets. */
class PipelineTest {
  private static final int SAMPLE_STEP = 8;

  @TempDir Path directory;

  @Test
  void llvmAcceptsWhatComesOfItsOwnTests() throws IOException {
    List<Path> files = Project.files(Project.shared("public/llvm/Transforms/SimplifyCFG"), ".ll");
    for (int i = 0; i < files.size(); i++) {
      Set<PassChecks.Check> checks =
          i % SAMPLE_STEP == 0 ? Set.of(PassChecks.Check.LLVM) : Set.of();
      var checker =
          new PassChecks(
              List.of("--no-validate", "--verify-each", "--passes=simplifycfg,default"),
              checks,
              directory);
      assertThat(checker.problemWith(files.get(i))).as("%s", files.get(i)).isEmpty();
    }
  }

  @Test
  void aLibraryComesOutTheSameEachTimeAndWithDebugInformation() throws IOException {
    Path raw =
        Tools.emitIr(
            Project.resource("real-programs/lexer.c"),
            "-O2 -Xclang -disable-llvm-passes",
            directory);
    var checker =
        new PassChecks(List.of("--no-validate"), EnumSet.allOf(PassChecks.Check.class), directory);
    assertThat(checker.problemWith(raw)).isEmpty();
  }

  @Test
  void clangsDebugInformationChangesNoDecision() {
    List<List<String>> remarks = new ArrayList<>();
    for (String flag : List.of("-g0", "-g")) {
      Path raw =
          Tools.emitIr(
              Project.resource("real-programs/inventory.c"),
              flag + " -O2 -Xclang -disable-llvm-passes",
              directory);
      Cli.Result result = Cli.assay("opt", raw, "--no-validate", "--remarks", "-o", raw);
      Tools.output("opt-22", "-disable-output", raw);
      remarks.add(result.err().lines().map(line -> line.replaceFirst(".*remark: ", "")).toList());
    }
    assertThat(remarks.getFirst()).hasSizeGreaterThan(10).isEqualTo(remarks.getLast());
  }

  @Test
  void theDefaultPipelineSpellsItself() {
    String spelled = PassList.spell(Passes.defaultPipeline());
    assertThat(PassList.spell(PassList.parse(spelled))).isEqualTo(spelled).contains("simplifycfg<");
  }
}
