package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import dev.assay.target.Target;
import java.util.ArrayList;
import java.util.List;

/** Collects the terms of one function, by block. */
final class Ledger {
  final Machine machine;
  final OperationPrices prices;
  private final List<List<Term>> terms = new ArrayList<>();

  Ledger(Function function, Machine machine) {
    this.machine = machine;
    this.prices = new OperationPrices(machine);
    for (int id = 0; id < function.blockIdLimit(); id++) {
      terms.add(new ArrayList<>());
    }
  }

  void add(BasicBlock block, Instruction cause, ContextRule rule, List<Charge> work) {
    Target target = machine.target();
    for (Charge charge : work) {
      terms
          .get(block.id())
          .add(
              new Term(
                  cause,
                  charge.price(),
                  charge.quantity(),
                  target.weight(rule),
                  target.unit(charge.price().key()),
                  charge.why()));
    }
  }

  /** Charges one plain instruction. */
  void addOne(BasicBlock block, Instruction cause, ContextRule rule) {
    add(block, cause, rule, prices.of(Operation.COPY));
  }

  List<Term> terms(BasicBlock block) {
    return terms.get(block.id());
  }

  List<List<Term>> terms() {
    return terms;
  }
}
