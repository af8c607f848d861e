package dev.assay.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.ir.Type;
import dev.assay.nodes.bytecode.CompiledCode;
import dev.assay.nodes.bytecode.Entrance;
import dev.assay.nodes.bytecode.Resumption;
import dev.assay.nodes.bytecode.Spill;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.nodes.plan.Shape;
import dev.assay.specialize.Block;
import dev.assay.specialize.Known;
import dev.assay.specialize.Specializer;
import dev.assay.specialize.Specializer.Outcome;
import dev.assay.specialize.Term;
import dev.assay.specialize.Variable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The code from a function's entry on. Such methods call each other with no frame and no boxes. */
final class FunctionUnit extends Unit {
  final Entrance entrance;
  private final FunctionRoot root;

  FunctionUnit(Scope scope, FunctionBody body, FunctionRoot root) {
    super(scope, body, 0, Resumption.BEFORE_BLOCK, root.argumentCount());
    Type result = scope.plan.function().returnType();
    this.root = root;
    this.entrance =
        new Entrance(
            root.argumentCount(),
            result.isVoid() ? null : Shape.of(result, scope.machine.geometry()),
            arguments -> root.execute(root.newFrame(arguments)));
  }

  @Override
  public void credit(long instructions) {
    super.credit(instructions);
    if (isHot() && body.builtBlock(0) != null) {
      reconsider();
    }
  }

  @Override
  void install(CompiledCode code, Spill spill) {
    entrance.code = code;
  }

  @Override
  boolean changes(int slot) {
    return true;
  }

  @Override
  void enter(Translator translator, Region region) {
    List<Variable> parameters = translator.flow.parameters();
    for (int i = 0; i < root.argumentCount(); i++) {
      Slot slot = root.parameter(i);
      if (slot != null && i >= CompiledCode.MAX_PAIRS) {
        translator.perform(
            slot, entrance, "receiveMore", Specializer.FRAME, Known.ofObject(slot), Known.ofInt(i));
      } else if (slot != null) {
        translator.perform(
            slot,
            slot,
            "receive",
            Specializer.FRAME,
            parameters.get(2 * i),
            parameters.get(2 * i + 1));
      }
    }
    translator.perform(
        scope.slot(FunctionPlan.Extra.LAZY_OBJECTS), root, "prepareObjects", Specializer.FRAME);
    translator.perform(scope.slot(FunctionPlan.Extra.STACK_MARK), root, "begin", Specializer.FRAME);
  }

  @Override
  void refuse(Translator translator, Block block) {
    block.finish(
        translator.specializer.callDirectly(
            block,
            entrance.interpreted(),
            CompiledCode.methodFor(root.argumentCount()),
            translator.flow.parameters().toArray(Term[]::new)));
  }

  @Override
  void finish(Translator translator, Block block, Ending ending) {
    Outcome result =
        translator.specializer.call(block, this, "send", Specializer.FRAME, Known.ofObject(ending));
    if (result != null) {
      result.block().finish(Objects.requireNonNull(result.value()));
    }
  }

  long send(VirtualFrame frame, Ending ending) {
    Object result = ending.finish(frame);
    root.end(frame);
    return entrance.send(result);
  }

  @Override
  void leave(Translator translator) {
    Specializer specializer = translator.specializer;
    Variable frame = Variable.lasting(Object.class);
    Rest rest = new Rest(translator.exits.spill);
    Block last =
        translator.exits.generate(
            specializer, frame, block -> specializer.callDirectly(block, rest, "newFrame"));
    last.finish(specializer.callDirectly(last, rest, "run", frame, translator.exits.number));
  }

  /** The rest of a call that the method has left. It is public for generated code. */
  public final class Rest {
    private static final Object[] NO_ARGUMENTS = {};

    private final Spill spill;

    /**
     * The last call's frame, which is likely to be in the cache. What it still holds is never read.
     */
    private @Nullable VirtualFrame spare;

    private Rest(Spill spill) {
      this.spill = spill;
    }

    public Object newFrame() {
      VirtualFrame frame = spare != null ? spare : root.newFrame(NO_ARGUMENTS);
      spare = null;
      return frame;
    }

    public long run(VirtualFrame frame, int exit) {
      Object result = root.run(frame, spill.resumption(exit));
      spare = frame;
      return entrance.send(result);
    }
  }
}
