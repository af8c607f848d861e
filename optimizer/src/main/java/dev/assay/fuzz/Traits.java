package dev.assay.fuzz;

import dev.assay.fuzz.trial.Finding;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Jump;
import dev.assay.ir.Return;
import dev.assay.ir.VectorType;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a finding is made of: its kind, cause, passes and, where the cause says nothing, the
 * operations in its IR. One whose traits include all those of another is taken for the same fault.
 */
record Traits(SortedSet<String> words) {
  static Traits of(Finding finding) {
    SortedSet<String> words = new TreeSet<>();
    words.add(finding.kind().keyword());
    finding.trial().optimizer().passNames().forEach(pass -> words.add("pass:" + pass));
    if (!finding.cause().isEmpty()) {
      words.add("cause:%08x".formatted(finding.cause().hashCode()));
      return new Traits(words);
    }
    for (Function function : finding.trial().module().definitions()) {
      if (finding.function() == null || function.name().equals(finding.function())) {
        function.instructions().forEach(instruction -> describe(instruction, words));
      }
    }
    return new Traits(words);
  }

  static Traits parse(String text) {
    return new Traits(new TreeSet<>(List.of(text.split(" "))));
  }

  boolean includes(Traits other) {
    return words.containsAll(other.words);
  }

  private static void describe(Instruction instruction, Set<String> words) {
    if (instruction instanceof Return || instruction instanceof Jump) {
      return;
    }
    Intrinsic intrinsic = instruction instanceof CallSite call ? call.intrinsic() : null;
    words.add(intrinsic == null ? instruction.opcode().keyword() : intrinsic.baseName());
    if (instruction.type() instanceof VectorType) {
      words.add("vector");
    }
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
