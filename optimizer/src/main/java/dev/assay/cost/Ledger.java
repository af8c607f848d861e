package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Phi;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import dev.assay.target.Target;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Collects the terms of one function, by block. */
final class Ledger {
  final Machine machine;
  final OperationPrices prices;
  private final List<List<Term>> terms = new ArrayList<>();
  private final IdentityHashMap<Term, Term> edgeCopies = new IdentityHashMap<>();

  Ledger(Function function, Machine machine) {
    this.machine = machine;
    this.prices = new OperationPrices(machine);
    for (int id = 0; id < function.blockIdLimit(); id++) {
      terms.add(new ArrayList<>());
    }
  }

  void add(BasicBlock block, Instruction cause, ContextRule rule, List<Charge> work) {
    for (Charge charge : work) {
      terms(block).add(term(cause, rule, charge));
    }
  }

  /** Charges a block for a copy that runs on one of its edges, where {@code edgeRule} prices it. */
  void addOnEdge(
      BasicBlock from, Phi cause, ContextRule rule, ContextRule edgeRule, List<Charge> work) {
    for (Charge charge : work) {
      Term charged = term(cause, rule, charge);
      terms(from).add(charged);
      edgeCopies.put(charged, term(cause, edgeRule, charge));
    }
  }

  private Term term(Instruction cause, ContextRule rule, Charge charge) {
    Target target = machine.target();
    return new Term(
        cause,
        charge.price(),
        charge.quantity(),
        target.weight(rule),
        target.unit(charge.price().key()),
        charge.why());
  }

  /** Charges one plain instruction. */
  void addOne(BasicBlock block, Instruction cause, ContextRule rule) {
    add(block, cause, rule, prices.of(Operation.COPY));
  }

  List<Term> terms(BasicBlock block) {
    return terms.get(block.id());
  }

  /** For each term that runs on an edge, what it is there. */
  IdentityHashMap<Term, Term> edgeCopies() {
    return edgeCopies;
  }

  List<List<Term>> terms() {
    return terms;
  }
}
