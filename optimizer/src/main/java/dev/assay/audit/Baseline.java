package dev.assay.audit;

import dev.assay.cost.Decision;
import dev.assay.ir.Function;
import dev.assay.pass.Forcing;
import dev.assay.pass.Pass;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassContext;
import dev.assay.pass.PassManager;
import dev.assay.pass.RecordedDecision;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One run of the passes on a copy of a function, with what each decision's pass started from. */
final class Baseline {
  /** Tells a question that a later pass asks again from a new one. */
  private record Question(String pass, String plan, Decision.Place place) {
    static Question of(RecordedDecision recorded) {
      return new Question(recorded.pass(), recorded.decision().plan(), recorded.decision().place());
    }
  }

  /** A decision, with the function as its pass found it. */
  record Choice(RecordedDecision recorded, Function before) {}

  final Function result;

  /** Without the refusals that only repeat an earlier one. */
  final List<Choice> choices = new ArrayList<>();

  private final List<Pass> passes;
  private final PassConfiguration configuration;
  private final Function original;
  private Function snapshot;
  private long snapshotVersion;

  Baseline(Function function, List<Pass> passes, PassConfiguration configuration) {
    this.passes = passes;
    this.configuration = configuration;
    original = function;
    result = function.copy();
    snapshot = function;
    snapshotVersion = result.modificationCount();
    Set<Question> refused = new HashSet<>();
    Forcing watch =
        proposed -> {
          if (proposed.applied() || refused.add(Question.of(proposed))) {
            choices.add(new Choice(proposed, snapshot));
          }
          return proposed.applied();
        };
    new PassManager(
            passes.stream().<Pass>map(Snapshotting::new).toList(),
            configuration.with(watch),
            List.of())
        .run(result);
  }

  /** The function as it comes out with one decision reversed, for as long as it is asked. */
  Function reversing(RecordedDecision decision) {
    Question question = Question.of(decision);
    Forcing forcing =
        proposed -> {
          boolean askedAgain =
              proposed.ordinal() > decision.ordinal() && Question.of(proposed).equals(question);
          return proposed.ordinal() == decision.ordinal()
              ? !decision.applied()
              : proposed.applied() && !(askedAgain && decision.applied());
        };
    Function variant = original.copy();
    new PassManager(passes, configuration.with(forcing), List.of()).run(variant);
    return variant;
  }

  private final class Snapshotting implements Pass {
    private final Pass pass;

    Snapshotting(Pass pass) {
      this.pass = pass;
    }

    @Override
    public String name() {
      return pass.name();
    }

    @Override
    public String spelling() {
      return pass.spelling();
    }

    @Override
    public void run(Function function, PassContext context) {
      if (function.modificationCount() != snapshotVersion) {
        snapshot = function.copy();
        snapshotVersion = function.modificationCount();
      }
      pass.run(function, context);
    }
  }
}
