package dev.assay.analysis.count;

import dev.assay.analysis.scev.Atom;
import dev.assay.analysis.scev.IntegerOperation;
import dev.assay.analysis.scev.Polynomial;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.ScevValue;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.Argument;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.MetadataValue;
import dev.assay.ir.NullConstant;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The integers and addresses of one frame, as far as the arguments give them. */
final class FrameValues {
  private final Evaluation evaluation;
  private final ScalarEvolution evolution;
  private final Frame frame;
  private final Map<Instruction, Optional<WideInt>> values = new HashMap<>();
  private final Map<BasicBlock, BasicBlock> targets = new HashMap<>();

  FrameValues(Evaluation evaluation, Frame frame) {
    this.evaluation = evaluation;
    this.frame = frame;
    evolution = evaluation.model.evolution;
  }

  @Nullable BasicBlock targetOf(BasicBlock block) {
    BasicBlock target = targets.get(block);
    WideInt condition = target == null ? of(block.terminator().operand(0)) : null;
    if (condition != null) {
      target = Frame.target(block.terminator(), condition);
      targets.put(block, target);
    }
    return target;
  }

  @Nullable BigInteger of(Polynomial polynomial) {
    BigInteger sum = BigInteger.ZERO;
    for (Map.Entry<List<Atom>, BigInteger> term : polynomial.terms().entrySet()) {
      BigInteger product = term.getValue();
      for (Atom atom : term.getKey()) {
        BigInteger factor = of(atom);
        if (factor == null) {
          return null;
        }
        product = product.multiply(factor);
      }
      sum = sum.add(product);
    }
    return sum;
  }

  private @Nullable BigInteger of(Atom atom) {
    return switch (atom) {
      case Atom.Iteration(Loop loop) -> BigInteger.valueOf(frame.frameOf(loop).iteration());
      case Atom.Reading(Scev scev, boolean signed) -> {
        WideInt bits = of(scev);
        yield bits == null ? null : signed ? bits.signedValue() : bits.unsignedValue();
      }
    };
  }

  private @Nullable WideInt of(Scev scev) {
    return ScevValue.of(scev, this::of, loop -> frame.frameOf(loop).iteration());
  }

  private @Nullable WideInt of(Value value) {
    return switch (value) {
      case IntConstant constant -> constant.value();
      case NullConstant _ -> WideInt.zero(evolution.algebra().integerType(value.type()).bits());
      case Argument argument -> evaluation.argument(argument);
      case Instruction instruction ->
          frame.frameOf(evolution.loops().loopOf(instruction.block())).values().local(instruction);
      case Constant _, InlineAsm _, MetadataValue _ -> null;
    };
  }

  private @Nullable WideInt local(Instruction instruction) {
    Optional<WideInt> value = values.putIfAbsent(instruction, Optional.empty());
    if (value == null) {
      value = Optional.ofNullable(evaluation.deeper(() -> compute(instruction)));
      values.put(instruction, value);
    }
    return value.orElse(null);
  }

  private @Nullable WideInt compute(Instruction instruction) {
    if (instruction instanceof IntCompare test
        && test.predicate().isEquality()
        && test.left().type() instanceof PointerType
        && evolution.isAnalyzable(test.left().type())) {
      WideInt distance =
          of(evolution.algebra().subtract(evolution.of(test.left()), evolution.of(test.right())));
      return distance == null
          ? null
          : WideInt.ofBoolean(distance.isZero() == (test.predicate() == IntPredicate.EQ));
    }
    if (IntegerOperation.isSupported(instruction)) {
      return IntegerOperation.apply(instruction, this::of);
    }
    Entry entry = frame.entry();
    if (instruction instanceof Phi phi && (entry == null || entry.loop().header() != phi.block())) {
      return incoming(phi, _ -> true);
    }
    Scev scev = evolution.of(instruction);
    if (!(scev instanceof Scev.Unknown unknown && unknown.value() == instruction)) {
      return of(scev);
    }
    return instruction instanceof Phi phi && entry != null
        ? entry.stepTo(phi, frame.iteration())
        : null;
  }

  /** The value that a phi gets along the likeliest of some edges of this frame's region. */
  @Nullable WideInt incoming(Phi phi, Predicate<BasicBlock> sources) {
    List<BasicBlock> candidates = phi.incomingBlocks().stream().filter(sources).distinct().toList();
    if (candidates.stream().map(phi::valueFrom).distinct().count() == 1) {
      return of(phi.valueFrom(candidates.getFirst()));
    }
    Region region = evaluation.model.region(frame.loop());
    BasicBlock likeliest = null;
    double most = 0;
    for (BasicBlock source : candidates) {
      double flow = frame.evaluate(region.flow(new Transition(source, phi.block()))).value();
      if (flow > 0 && most > 0) {
        evaluation.guessedValue();
      }
      if (flow > most) {
        likeliest = source;
        most = flow;
      }
    }
    return likeliest == null ? null : of(phi.valueFrom(likeliest));
  }
}
