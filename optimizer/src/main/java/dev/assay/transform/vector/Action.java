package dev.assay.transform.vector;

import dev.assay.analysis.simplify.ConstantFolder;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Estimate;
import dev.assay.cost.ShuffleKind;
import dev.assay.ir.Attachments;
import dev.assay.ir.Attribute;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Call;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatType;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Opcode;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** What a {@link Recipe} does. Each action has its price and its code side by side. */
sealed interface Action {
  Estimate price(Recipe recipe, CostModel model, CostKind kind);

  Value emit(Recipe recipe, List<Value> inputs, Builder builder);

  /** Whether the first two operands may be exchanged. */
  default boolean isCommutative() {
    return false;
  }

  /** A value that the function has, or a constant. */
  record Existing(Value value) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return Estimate.FREE;
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return value;
    }
  }

  /** Its input, at the place of an instruction that it replaces. */
  record Forward() implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return Estimate.FREE;
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return inputs.getFirst();
    }
  }

  record Binary(Opcode opcode) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model.arithmetic(
          opcode,
          recipe.type(),
          recipe.input(1).value() instanceof Constant right ? right : null,
          kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return recipe.type().isFloatOrFloatVector()
          ? builder.binary(
              FloatOp.valueOf(opcode.name()), inputs.get(0), inputs.get(1), recipe.flags())
          : builder.binary(
              IntOp.valueOf(opcode.name()), inputs.get(0), inputs.get(1), recipe.flags());
    }

    @Override
    public boolean isCommutative() {
      return switch (opcode) {
        case ADD, MUL, AND, OR, XOR, FADD, FMUL -> true;
        default -> false;
      };
    }

    boolean isDivision() {
      return switch (opcode) {
        case UDIV, SDIV, UREM, SREM -> true;
        default -> false;
      };
    }
  }

  /** A multiply of lanes that fit half their width, which vector units have an instruction for. */
  record LongMultiply() implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model
          .arithmetic(Opcode.MUL, recipe.type().withScalar(Type.I32), kind)
          .times(model.legalize(recipe.type()).parts());
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return builder.binary(IntOp.MUL, inputs.get(0), inputs.get(1), recipe.flags());
    }
  }

  record Negate() implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model.arithmetic(Opcode.FNEG, recipe.type(), kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return builder.floatNegate(inputs.getFirst(), recipe.flags());
    }
  }

  /** Negates the lanes in which its second input is {@code -0.0}, and leaves every other bit. */
  record FlipSigns() implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model.arithmetic(Opcode.FNEG, recipe.type(), kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      Type bits =
          recipe.type().withScalar(new IntType(((FloatType) recipe.type().scalar()).bits()));
      Constant signs =
          Objects.requireNonNull(
              ConstantFolder.cast(
                  CastOp.BITCAST, (Constant) inputs.get(1), bits, Flags.NONE, builder.layout()));
      return builder.cast(
          CastOp.BITCAST,
          builder.binary(IntOp.XOR, builder.cast(CastOp.BITCAST, inputs.get(0), bits), signs),
          recipe.type());
    }
  }

  record Convert(CastOp op) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      Recipe input = recipe.input(0);
      if (isExtension() && input.action() instanceof Extract extract) {
        VectorType source = input.input(0).vectorType();
        return model
            .extractWithExtension(Opcode.of(op), source, extract.lane(), recipe.type(), kind)
            .minus(model.extractElement(source, extract.lane(), kind));
      }
      int parts = model.legalize(recipe.type()).parts();
      if (isExtension()
          && input.action() instanceof Read
          && parts > 1
          && recipe.type().lanes() % parts == 0) {
        // Each register of the result is loaded by itself, so nothing has to be taken apart.
        int lanes = recipe.type().lanes() / parts;
        return model
            .cast(
                Opcode.of(op),
                new VectorType(input.type().scalar(), lanes),
                new VectorType(recipe.type().scalar(), lanes),
                kind)
            .times(parts);
      }
      return model.cast(Opcode.of(op), input.type(), recipe.type(), kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return flagged(builder.cast(op, inputs.getFirst(), recipe.type()), recipe);
    }

    boolean isExtension() {
      return op == CastOp.ZEXT || op == CastOp.SEXT;
    }
  }

  record CompareInts(IntPredicate predicate) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model.compare(recipe.input(0).type(), kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return flagged(builder.compare(predicate, inputs.get(0), inputs.get(1)), recipe);
    }

    @Override
    public boolean isCommutative() {
      return predicate == predicate.swapped();
    }
  }

  record CompareFloats(FloatPredicate predicate) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model.compare(recipe.input(0).type(), kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return builder.compare(predicate, inputs.get(0), inputs.get(1), recipe.flags());
    }

    @Override
    public boolean isCommutative() {
      return predicate == predicate.swapped();
    }
  }

  record Choose() implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model.select(recipe.type(), kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return flagged(builder.select(inputs.get(0), inputs.get(1), inputs.get(2)), recipe);
    }
  }

  record Fix() implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return Estimate.FREE;
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return builder.freeze(inputs.getFirst());
    }
  }

  /** An intrinsic that works lane by lane. */
  record Apply(Intrinsic intrinsic) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model.intrinsic(intrinsic, recipe.type(), kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      List<Value> arguments = new ArrayList<>(inputs);
      if (takesPoisonFlag()) {
        arguments.add(Constants.FALSE);
      }
      return flagged(
          builder.call(intrinsic, List.of(recipe.type()), arguments.toArray(Value[]::new)), recipe);
    }

    @Override
    public boolean isCommutative() {
      return intrinsic.isCommutative()
          || intrinsic == Intrinsic.FMA
          || intrinsic == Intrinsic.FMULADD;
    }

    /** Whether a last argument can make the result poison. False is right for every lane. */
    boolean takesPoisonFlag() {
      return intrinsic == Intrinsic.ABS
          || intrinsic == Intrinsic.CTLZ
          || intrinsic == Intrinsic.CTTZ;
    }
  }

  /** Joins all lanes with one of the {@code vector.reduce} intrinsics. */
  record Reduce(Intrinsic intrinsic) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      Type vector = recipe.input(0).type();
      // Conditions are moved to an integer register as bits, and tested there.
      return recipe.type().equals(Type.I1)
          ? model
              .cast(Opcode.BITCAST, Type.FLOAT, Type.I32, kind)
              .plus(model.compare(Type.I32, kind).times(2))
              .times(model.legalize(vector).parts())
          : model.intrinsic(intrinsic, vector, kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      Value vector = inputs.getFirst();
      List<Type> overloads = List.of(vector.type());
      return flagged(
          switch (intrinsic) {
            case VECTOR_REDUCE_FADD ->
                builder.call(intrinsic, overloads, Constants.floating(recipe.type(), -0.0), vector);
            case VECTOR_REDUCE_FMUL ->
                builder.call(intrinsic, overloads, Constants.floating(recipe.type(), 1), vector);
            default -> builder.call(intrinsic, overloads, vector);
          },
          recipe);
    }
  }

  /** Loads what the recipe's members load. Its input is the first one's pointer. */
  record Read() implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return access(Opcode.LOAD, recipe.vectorType(), recipe, model, kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return annotated(builder.load(recipe.type(), inputs.getFirst(), alignment(recipe)), recipe);
    }
  }

  /** Loads only the lanes that the recipe's members load, which may not touch the bytes between. */
  record ReadSome(List<Boolean> mask) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model
          .intrinsic(Intrinsic.MASKED_LOAD, recipe.type(), kind)
          .plus(model.memory(Opcode.LOAD, recipe.type(), 0, kind).labelled("mask"));
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      Call call =
          builder.call(
              Intrinsic.MASKED_LOAD,
              List.of(recipe.type(), inputs.getFirst().type()),
              inputs.getFirst(),
              Constants.vector(Lists.map(mask, Constants::bool)),
              Constants.poison(recipe.type()));
      call.setAttributes(
          call.attributes()
              .withParameter(
                  0,
                  AttributeSet.EMPTY.with(
                      new Attribute.Numeric(AttributeKind.ALIGN, alignment(recipe)))));
      return call;
    }
  }

  /** Stores its first input where the recipe's members store. */
  record Write() implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return access(Opcode.STORE, recipe.input(0).vectorType(), recipe, model, kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return annotated(builder.store(inputs.get(0), inputs.get(1), alignment(recipe)), recipe);
    }
  }

  /** A phi, with an input for each of these predecessors. It is emitted empty and filled last. */
  record Merge(List<BasicBlock> predecessors) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return Estimate.FREE;
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return builder.phi(recipe.type());
    }
  }

  /** A shuffle of one input or two. Negative elements of the mask are poison. */
  record Shuffle(List<Integer> mask) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model.shuffle(recipe.input(0).vectorType(), elements(), kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return inputs.size() == 1
          ? builder.shuffle(inputs.getFirst(), elements())
          : builder.shuffle(inputs.get(0), inputs.get(1), elements());
    }

    private int[] elements() {
      int[] elements = new int[mask.size()];
      Arrays.setAll(elements, mask::get);
      return elements;
    }
  }

  /** The lanes of a longer vector from {@code first} on, or a shorter one as the low lanes. */
  record Subvector(int first) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      VectorType source = recipe.input(0).vectorType();
      VectorType result = recipe.vectorType();
      if (result.length() < source.length()) {
        return model.extractSubvector(source, first, result.length(), kind);
      }
      return model.legalize(source).parts() == model.legalize(result).parts()
          ? Estimate.FREE
          : model.insertSubvector(result, 0, source.length(), kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      int available = recipe.input(0).type().lanes();
      return builder.shuffle(
          inputs.getFirst(),
          IntStream.range(first, first + recipe.type().lanes())
              .map(lane -> lane < available ? lane : ShuffleVector.POISON_LANE)
              .toArray());
    }
  }

  record Insert(int lane) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return price(
          recipe.vectorType(), recipe.input(0).value() instanceof PoisonConstant, model, kind);
    }

    /** A back end fills each half of a wide register as a short vector, and joins them once. */
    Estimate price(VectorType type, boolean isFirst, CostModel model, CostKind kind) {
      if (isFirst && lane == 0) {
        return type.isFloatOrFloatVector()
            ? Estimate.FREE
            : model.cast(Opcode.BITCAST, Type.I32, Type.FLOAT, kind);
      }
      Estimate direct = model.insertElement(type, lane, kind);
      int half = model.legalize(type).part().lanes() / 2;
      if (half < 2
          || !model
              .insertElement(type, 1, kind)
              .total()
              .isLessThan(model.insertElement(type, half + 1, kind).total())) {
        return direct;
      }
      Estimate inHalf =
          model.insertElement(new VectorType(type.element(), half), Math.max(1, lane % half), kind);
      return lane % (2 * half) == half ? direct : inHalf;
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return builder.insertElement(inputs.get(0), inputs.get(1), lane);
    }
  }

  record Extract(int lane) implements Action {
    @Override
    public Estimate price(Recipe recipe, CostModel model, CostKind kind) {
      return model.extractElement(recipe.input(0).vectorType(), lane, kind);
    }

    @Override
    public Value emit(Recipe recipe, List<Value> inputs, Builder builder) {
      return builder.extractElement(inputs.getFirst(), lane);
    }
  }

  private static Instruction flagged(Instruction instruction, Recipe recipe) {
    if (recipe.flags() != Flags.NONE) {
      instruction.setFlags(recipe.flags());
    }
    return instruction;
  }

  private static long alignment(Recipe access) {
    return ((MemoryAccess) access.members().getFirst()).alignment();
  }

  /** An odd number of lanes takes an access for each power of two, and shuffles between them. */
  private static Estimate access(
      Opcode opcode, VectorType type, Recipe recipe, CostModel model, CostKind kind) {
    Estimate total = Estimate.FREE;
    for (int done = 0; done < type.length(); ) {
      int lanes = Integer.highestOneBit(type.length() - done);
      Type piece = lanes == 1 ? type.element() : new VectorType(type.element(), lanes);
      total = total.plus(model.memory(opcode, piece, alignment(recipe), kind));
      if (done > 0) {
        total = total.plus(model.shuffle(ShuffleKind.PERMUTE_ONE_SOURCE, type, kind));
      }
      done += lanes;
    }
    return total;
  }

  /**
   * Keeps what all members say about aliasing and caching. Facts about a scalar's value are lost.
   */
  private static Instruction annotated(Instruction access, Recipe recipe) {
    for (String kind :
        List.of(
            Attachments.TBAA,
            "alias.scope",
            "noalias",
            "nontemporal",
            Attachments.INVARIANT_LOAD,
            "llvm.access.group")) {
      MetadataNode node = recipe.members().getFirst().metadata(kind);
      if (node != null
          && Lists.allMatch(recipe.members(), member -> node.equals(member.metadata(kind)))) {
        access.setMetadata(kind, node);
      }
    }
    return access;
  }
}
