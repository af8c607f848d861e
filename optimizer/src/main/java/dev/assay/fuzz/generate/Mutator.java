package dev.assay.fuzz.generate;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Alloca;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.Function;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Store;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import dev.assay.ir.edit.AllocaPromotion;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.verify.InvalidIrException;
import dev.assay.verify.Verifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Changes a few instructions of a function, keeping it valid. The result may be undefined for more
 * inputs, or never end; validation tells such runs apart.
 */
public final class Mutator {
  /** How many of the values that dominate a place are offered there. */
  private static final int REACH = 24;

  private static final int ATTEMPTS = 8;

  private final Dice dice;

  public Mutator(Dice dice) {
    this.dice = dice;
  }

  public void mutate(Function function) {
    AttributeSet attributes = function.attributes().function();
    function.setAttributes(
        function.attributes().withFunction(attributes.without(AttributeKind.OPTNONE)));
    if (dice.chance(50)) {
      AllocaPromotion.promoteAll(function, new DominatorTree(function));
    }
    Function start = function.copy();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      for (int wanted = dice.between(1, 4), tries = 0; wanted > 0 && tries < 20; tries++) {
        wanted -= change(dice.pick(function.instructions())) ? 1 : 0;
      }
      try {
        Verifier.verify(function);
        return;
      } catch (InvalidIrException _) {
        function.restore(start);
      }
    }
  }

  private boolean change(Instruction instruction) {
    Function function = instruction.function();
    long before = function.modificationCount();
    switch (dice.below(8)) {
      case 0, 1 -> changeOperation(instruction);
      case 2 -> changeFlags(instruction);
      case 3 -> reorder(instruction);
      default -> changeOperand(instruction);
    }
    return function.modificationCount() != before;
  }

  private void changeOperation(Instruction instruction) {
    Builder at = Builder.before(instruction);
    switch (instruction) {
      case IntBinary binary ->
          instruction.replaceAndErase(
              dice.chance(25)
                  ? at.binary(
                      binary.op(),
                      /* left= */ binary.right(),
                      /* right= */ binary.left(),
                      binary.flags())
                  : new Operations(site(instruction))
                      .integer(dice.oneOf(IntOp.values()), binary.left(), binary.right()));
      case FloatBinary binary ->
          instruction.replaceAndErase(
              at.binary(
                  dice.oneOf(FloatOp.values()), binary.left(), binary.right(), binary.flags()));
      case IntCompare compare -> compare.setPredicate(dice.oneOf(IntPredicate.values()));
      case FloatCompare compare -> compare.setPredicate(dice.oneOf(FloatPredicate.values()));
      case Cast cast when cast.op() == CastOp.ZEXT || cast.op() == CastOp.SEXT ->
          instruction.replaceAndErase(
              at.resize(cast.value(), cast.type(), cast.op() == CastOp.ZEXT));
      case Select select ->
          instruction.replaceAndErase(
              at.select(
                  select.condition(),
                  /* ifTrue= */ select.ifFalse(),
                  /* ifFalse= */ select.ifTrue()));
      case Branch branch -> branch.swapSuccessors();
      case ShuffleVector shuffle when !shuffle.type().isScalable() -> {
        int[] mask = shuffle.mask().clone();
        mask[dice.below(mask.length)] = dice.below(2 * shuffle.left().type().lanes());
        instruction.replaceAndErase(at.shuffle(shuffle.left(), shuffle.right(), mask));
      }
      case Store _ -> instruction.erase();
      default -> {}
    }
  }

  private void changeFlags(Instruction instruction) {
    int allowed = instruction.opcode().allowedFlags();
    if (instruction instanceof GetElementPtr) {
      instruction.setFlags(
          instruction.flags() == Flags.NONE ? Flags.INBOUNDS | Flags.NUSW : Flags.NONE);
    } else if (instruction.type().isFloatOrFloatVector() || !Flags.hasAny(allowed, Flags.FAST)) {
      instruction.setFlags(instruction.flags() ^ dice.someOf(allowed));
    }
  }

  /** Swaps an instruction with the one before it, or repeats it. */
  private void reorder(Instruction instruction) {
    Instruction previous = instruction.previous();
    if (!isMovable(instruction)) {
      return;
    }
    if (previous != null
        && isMovable(previous)
        && !instruction.operands().contains(previous)
        && dice.chance(70)) {
      instruction.insertBefore(previous);
    } else {
      Instruction again = Builder.after(instruction).insert(instruction.copy());
      instruction.replaceUsesIf(again, _ -> dice.chance(50));
    }
  }

  private static boolean isMovable(Instruction instruction) {
    return !(instruction instanceof Phi
        || instruction instanceof Terminator
        || instruction.isExceptionPad());
  }

  private void changeOperand(Instruction instruction) {
    if (instruction.operandCount() == 0) {
      return;
    }
    int index = dice.below(instruction.operandCount());
    Value old = instruction.operand(index);
    if (!Style.isNumber(old.type()) || (old instanceof Constant && needsConstants(instruction))) {
      return;
    }
    Site site =
        site(instruction instanceof Phi phi ? phi.incomingBlock(index).terminator() : instruction);
    Expressions expressions = new Expressions(site);
    Value replacement;
    if (old instanceof IntConstant number && dice.chance(50)) {
      replacement = Constants.integer(number.value().add(dice.oneOf(-1, 1)));
    } else if (dice.chance(50)) {
      replacement = expressions.operand(old.type(), 1);
    } else {
      replacement =
          expressions.operations.binary(old.type()).apply(old, expressions.operand(old.type(), 2));
    }
    if (instruction instanceof Phi phi) {
      phi.setValueFrom(phi.incomingBlock(index), replacement);
    } else {
      instruction.setOperand(index, replacement);
    }
  }

  private static boolean needsConstants(Instruction instruction) {
    return instruction instanceof Alloca
        || instruction instanceof Switch
        || (instruction instanceof GetElementPtr gep && gep.indices().size() > 1)
        || (instruction instanceof CallSite call && call.intrinsic() != null);
  }

  private Site site(Instruction place) {
    Site site = new Site(dice, Style.random(dice), Builder.before(place));
    List<Value> nearestFirst = new ArrayList<>();
    DominatorTree dominators = new DominatorTree(place.function());
    for (BasicBlock block = place.block();
        block != null && nearestFirst.size() < REACH;
        block = dominators.immediateDominator(block)) {
      Instruction earlier =
          block == place.block() ? place.previous() : block.terminator().previous();
      for (; earlier != null && nearestFirst.size() < REACH; earlier = earlier.previous()) {
        nearestFirst.add(earlier);
      }
    }
    nearestFirst.addAll(place.function().arguments());
    nearestFirst.reversed().stream()
        .filter(value -> Style.isNumber(value.type()))
        .forEach(site::offer);
    return site;
  }
}
