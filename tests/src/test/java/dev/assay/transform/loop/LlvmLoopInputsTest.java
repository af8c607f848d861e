package dev.assay.transform.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.assay.cost.CostModel;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.pass.Change;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassManager;
import dev.assay.pass.PassObserver;
import dev.assay.pipeline.PassList;
import dev.assay.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The inputs of LLVM's own loop tests, which are full of odd shapes, must come through the passes
 * as valid IR.
 */
class LlvmLoopInputsTest {
  private static final String PASSES =
      "loop-reduce,indvars,loop-rotate,licm,indvars,loop-deletion,loop-unroll,loop-reduce,lcssa";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Transforms/IndVarSimplify",
        "Transforms/LoopStrengthReduce",
        "Analysis/ScalarEvolution"
      })
  void stayValid(String directory) {
    List<String> changes = new ArrayList<>();
    PassObserver counter =
        new PassObserver() {
          @Override
          public void kept(Change change) {
            changes.add(change.pass().name());
          }
        };
    for (Path file : Project.files(Project.shared("public/llvm/" + directory), ".ll")) {
      IrModule module = IrReader.read(file);
      // An observer makes the manager verify the function after each change.
      PassManager passes =
          new PassManager(
              PassList.parse(PASSES),
              new PassConfiguration(CostModel.of(module)),
              List.of(counter));
      assertThatCode(() -> passes.run(module)).as("%s", file).doesNotThrowAnyException();
    }
    assertThat(changes).hasSizeGreaterThan(100);
  }
}
