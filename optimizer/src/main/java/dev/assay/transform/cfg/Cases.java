package dev.assay.transform.cfg;

import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Lists;
import dev.assay.ir.Switch;
import dev.assay.ir.Unreachable;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * A choice of successor by one integer, apart from any instruction, so that many cases can be
 * changed at once.
 *
 * @param weighted whether the shares come from branch weights; otherwise they are 0
 */
record Cases(
    Value subject,
    List<Case> entries,
    BasicBlock otherwise,
    double otherwiseShare,
    boolean weighted) {
  record Case(IntConstant value, BasicBlock target, double share) {}

  static Cases of(Switch choice) {
    List<Double> shares = Odds.shares(choice);
    boolean weighted = !shares.isEmpty();
    List<Case> entries = new ArrayList<>(choice.caseCount());
    for (int i = 0; i < choice.caseCount(); i++) {
      entries.add(
          new Case(choice.caseValue(i), choice.caseTarget(i), weighted ? shares.get(i + 1) : 0));
    }
    return new Cases(
        choice.condition(),
        entries,
        choice.defaultTarget(),
        weighted ? shares.getFirst() : 0,
        weighted);
  }

  /** These without some cases, whose share goes to the default. */
  Cases without(Predicate<Case> dropped) {
    double freed = entries.stream().filter(dropped).mapToDouble(Case::share).sum();
    return new Cases(
        subject,
        Lists.filter(entries, dropped.negate()),
        otherwise,
        otherwiseShare + freed,
        weighted);
  }

  Cases withOtherwise(BasicBlock target) {
    return new Cases(subject, entries, target, otherwiseShare, weighted);
  }

  /** Whether the default is never taken. */
  boolean isExhaustive() {
    return otherwise.firstNonPhi() instanceof Unreachable;
  }

  /** Whether weights say that one edge is nearly always taken. */
  boolean isPredictable() {
    return weighted
        && DoubleStream.concat(
                DoubleStream.of(otherwiseShare), entries.stream().mapToDouble(Case::share))
            .anyMatch(Odds::isNearlyCertain);
  }

  List<WideInt> values() {
    return Lists.map(entries, entry -> entry.value().value());
  }

  Switch toSwitch() {
    Switch choice = new Switch(subject, otherwise);
    entries.forEach(entry -> choice.addCase(entry.value(), entry.target()));
    if (weighted) {
      Odds.setShares(
          choice,
          Stream.concat(Stream.of(otherwiseShare), entries.stream().map(Case::share)).toList());
    }
    return choice;
  }
}
