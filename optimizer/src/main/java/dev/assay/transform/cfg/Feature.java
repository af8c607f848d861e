package dev.assay.transform.cfg;

import dev.assay.pass.Tunable;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of {@code simplifycfg} that can be turned off: {@code --NAME=false}, or {@code
 * simplifycfg<no-NAME>}.
 */
enum Feature {
  SPECULATE_BLOCKS("Turn triangles, diamonds and small switches into selects."),
  SPECULATE_STEADY("Do so even where the branch looks as if it nearly always goes one way."),
  MERGE_CONDITIONS("Join two branches with a common target into one."),
  MERGE_BOUNDS("Do so where one compare can then stand for both."),
  THREAD_JUMPS("Send a predecessor straight to where a branch is sure to take it."),
  HOIST_COMMON_INSTS("Move code that all successors start with above their branch."),
  SINK_COMMON_INSTS("Move code that all predecessors end with into their successor."),
  SINK_FOR_SIZE("Do so even where it takes a phi and saves only space."),
  SWITCH_TO_LOOKUP("Turn a switch that picks constants into a table."),
  SWITCH_RANGE_TO_ICMP("Turn a switch on one range of values into a branch."),
  KEEP_LOOPS("Keep the empty blocks that give a loop one preheader and one latch.");

  @SuppressWarnings("ImmutableEnumChecker") // Its parser has no state.
  private final Tunable<Boolean> tunable;

  Feature(String description) {
    tunable = Tunable.ofFlag(name().toLowerCase(Locale.ROOT).replace('_', '-'), true, description);
  }

  static @Nullable Feature named(String keyword) {
    return Stream.of(values())
        .filter(feature -> feature.tunable.name().equals(keyword))
        .findFirst()
        .orElse(null);
  }

  Tunable<Boolean> tunable() {
    return tunable;
  }
}
