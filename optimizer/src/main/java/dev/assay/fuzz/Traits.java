package dev.assay.fuzz;

import dev.assay.fuzz.trial.Finding;
import dev.assay.ir.CallSite;
import dev.assay.ir.FlagSpelling;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Jump;
import dev.assay.ir.Return;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Words that describe a finding. One whose traits include all those of another is taken for the
 * same fault.
 */
record Traits(SortedSet<String> words) {
  static final Traits NONE = new Traits(Collections.emptySortedSet());

  /** Its kind, its passes and its cause, or for want of a cause the operations in its IR. */
  static Traits of(Finding finding) {
    SortedSet<String> words = kindAndPasses(finding);
    if (!finding.cause().isEmpty()) {
      words.add("cause:%08x".formatted(finding.cause().hashCode()));
      return new Traits(words);
    }
    for (Function function : finding.trial().module().definitions()) {
      if (finding.function() == null || function.name().equals(finding.function())) {
        words.addAll(operations(function, Traits::operation));
      }
    }
    return new Traits(words);
  }

  /**
   * The operations that a miscompilation removes or brings in. These leave out what a reduction had
   * to keep only as a setting for the fault.
   *
   * @param culprit the pass at fault within an outside tool, or empty
   */
  static Traits ofChange(Finding finding, Function source, Function result, String culprit) {
    Set<String> before = operations(source, Traits::exactOperation);
    Set<String> after = operations(result, Traits::exactOperation);
    if (before.equals(after)) {
      return NONE;
    }
    SortedSet<String> words = kindAndPasses(finding);
    before.stream().filter(word -> !after.contains(word)).forEach(word -> words.add("-" + word));
    after.stream().filter(word -> !before.contains(word)).forEach(word -> words.add("+" + word));
    if (!culprit.isEmpty()) {
      words.add("pass:" + culprit);
    }
    return new Traits(words);
  }

  static Traits parse(String text) {
    return text.isEmpty() ? NONE : new Traits(new TreeSet<>(List.of(text.split(" "))));
  }

  boolean includes(Traits other) {
    return !other.words.isEmpty() && words.containsAll(other.words);
  }

  boolean isAkinTo(Traits other) {
    return includes(other) || other.includes(this);
  }

  private static SortedSet<String> kindAndPasses(Finding finding) {
    SortedSet<String> words = new TreeSet<>(Set.of(finding.kind().keyword()));
    finding.trial().optimizer().passNames().forEach(pass -> words.add("pass:" + pass));
    return words;
  }

  private static Set<String> operations(
      Function function, java.util.function.Function<Instruction, String> naming) {
    return function.instructions().stream()
        .filter(instruction -> !(instruction instanceof Return || instruction instanceof Jump))
        .map(naming)
        .collect(Collectors.toSet());
  }

  private static String operation(Instruction instruction) {
    Intrinsic intrinsic = instruction instanceof CallSite call ? call.intrinsic() : null;
    return intrinsic == null ? instruction.opcode().keyword() : intrinsic.baseName();
  }

  private static String exactOperation(Instruction instruction) {
    return operation(instruction)
        + (instruction instanceof IntCompare compare ? "." + compare.predicate().keyword() : "")
        + FlagSpelling.spell(instruction.flags()).replace(' ', '.');
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
