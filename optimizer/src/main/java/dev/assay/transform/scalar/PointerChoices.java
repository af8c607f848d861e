package dev.assay.transform.scalar;

import dev.assay.analysis.Effects;
import dev.assay.analysis.Speculation;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.Instruction;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Turns a load through a phi or select of addresses into a phi or select of loads. */
final class PointerChoices {
  private PointerChoices() {}

  /** Rewrites all the choices, or none if one cannot be. Returns whether it did. */
  static boolean loadEach(Collection<Instruction> choices, Speculation speculation) {
    if (!choices.stream()
        .allMatch(
            choice ->
                Lists.allMatch(
                    choice.users(),
                    user -> user instanceof Load load && canMove(load, choice, speculation)))) {
      return false;
    }
    for (Instruction choice : choices) {
      for (Instruction user : choice.users()) {
        user.replaceAndErase(
            choice instanceof Select select
                ? selectOfLoads(select, (Load) user)
                : phiOfLoads((Phi) choice, (Load) user));
      }
      choice.erase();
    }
    return true;
  }

  private static boolean canMove(Load load, Instruction choice, Speculation speculation) {
    if (!load.isSimple()) {
      return false;
    }
    if (choice instanceof Select select) {
      return speculation.canLoad(select.ifTrue(), load.type(), load.alignment())
          && speculation.canLoad(select.ifFalse(), load.type(), load.alignment());
    }
    Phi phi = (Phi) choice;
    for (Instruction before = load.previous(); before != phi; before = before.previous()) {
      if (before == null || Effects.of(before).isObservable()) {
        return false;
      }
    }
    for (int i = 0; i < phi.incomingCount(); i++) {
      Terminator edge = phi.incomingBlock(i).terminator();
      boolean safe =
          (edge instanceof Branch || edge instanceof Switch)
              && speculation.canLoad(phi.incomingValue(i), load.type(), load.alignment());
      if ((!safe && !(edge instanceof Jump)) || phi.incomingValue(i) instanceof Phi) {
        return false;
      }
    }
    return true;
  }

  private static Value selectOfLoads(Select select, Load load) {
    Builder builder = Builder.before(load);
    Load ifTrue = builder.load(load.type(), select.ifTrue(), load.alignment());
    return builder.select(
        select.condition(), ifTrue, builder.load(load.type(), select.ifFalse(), load.alignment()));
  }

  private static Value phiOfLoads(Phi phi, Load load) {
    Phi loaded = Builder.before(load).phi(load.type());
    Map<BasicBlock, Value> loads = new HashMap<>();
    for (int i = 0; i < phi.incomingCount(); i++) {
      Value pointer = phi.incomingValue(i);
      BasicBlock from = phi.incomingBlock(i);
      loaded.addIncoming(
          loads.computeIfAbsent(
              from,
              _ -> Builder.atEnd(from).from(load).load(load.type(), pointer, load.alignment())),
          from);
    }
    return loaded;
  }
}
