package dev.assay.semantics;

import dev.assay.ir.AggregateConstant;
import dev.assay.ir.BinaryExpr;
import dev.assay.ir.BlockAddress;
import dev.assay.ir.BytesConstant;
import dev.assay.ir.CastExpr;
import dev.assay.ir.Constant;
import dev.assay.ir.ConstantExpr;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.Function;
import dev.assay.ir.GepExpr;
import dev.assay.ir.GlobalAlias;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Linkage;
import dev.assay.ir.NullConstant;
import dev.assay.ir.OtherExpr;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.SplatConstant;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.ZeroConstant;
import dev.assay.runtime.AddressRange;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Contents;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects behind a module's symbols, and the values of its constants.
 *
 * <p>An object is made when it is first named and filled when it is first accessed, so a short run
 * in a large module costs little. It keeps its identity across resets, because nodes refer to it.
 */
public final class Globals implements Allocation.Backing {
  private final Machine machine;
  private final Geometry geometry;
  private final Evaluator evaluator;
  private final ToLongFunction<GlobalObject> placement;
  private final Map<Constant, Allocation> objects = new HashMap<>();
  private final Set<Allocation> touched = new LinkedHashSet<>();

  /** The objects that hold their initializer and nothing else. */
  private final Set<Allocation> pristine = new HashSet<>();

  private long nextAddress;

  /** {@code placement} gives a symbol's address, or 0 to leave it to this class. */
  public Globals(Machine machine, ToLongFunction<GlobalObject> placement) {
    AddressRange range = AddressRange.globals(machine.layout().pointerBits(0));
    this.machine = machine;
    this.geometry = machine.geometry();
    this.evaluator = new Evaluator(machine);
    this.placement = placement;
    this.nextAddress = (range.start() + range.end()) / 2 & -range.start();
  }

  public Object valueOf(Constant constant) {
    return switch (constant) {
      case IntConstant integer -> Values.of(integer.value());
      case FloatConstant real -> Values.of(real.bits());
      case NullConstant _, ZeroConstant _ -> geometry.zero(constant.type());
      case UndefConstant _ -> geometry.undef(constant.type(), null);
      case PoisonConstant _ -> geometry.poison(constant.type(), Poison.CONSTANT);
      case SplatConstant splat -> geometry.build(splat.type(), _ -> valueOf(splat.value()));
      case BytesConstant bytes -> bytes.content().chars().mapToObj(value -> (long) value).toArray();
      case AggregateConstant aggregate -> valuesOf(aggregate.elements());
      case GlobalAlias alias when alias.isIndirect() ->
          throw Fault.unsupported("the ifunc " + alias.reference());
      case GlobalAlias alias -> valueOf(alias.target());
      case GlobalObject global ->
          addressOf(global instanceof Function function ? function.original() : global);
      case BlockAddress label ->
          objects.computeIfAbsent(label, _ -> code(label, place(0, 1))).start();
      case ConstantExpr expression -> evaluate(expression);
    };
  }

  private Object[] valuesOf(List<Constant> constants) {
    return constants.stream().map(this::valueOf).toArray();
  }

  private Object evaluate(ConstantExpr expression) {
    Object[] parts = valuesOf(expression.parts());
    return switch (expression) {
      case BinaryExpr binary ->
          Lifting.apply(
              machine, new IntArithmetic(binary.op(), binary.flags(), binary.type()), parts);
      case CastExpr cast ->
          Casts.bind(machine, cast.op(), cast.value().type(), cast.type()).call(parts);
      case GepExpr gep -> evaluator.bindAddress(gep).call(parts);
      case OtherExpr other ->
          switch (other.kind()) {
            case DSO_LOCAL_EQUIVALENT, NO_CFI -> parts[0];
            case EXTRACTELEMENT -> Elements.extract(machine, (Object[]) parts[0], parts[1]);
            case INSERTELEMENT -> Elements.insert(machine, (Object[]) parts[0], parts[1], parts[2]);
            case SHUFFLEVECTOR -> {
              int[] mask =
                  Stream.of((Object[]) parts[2])
                      .mapToInt(lane -> lane instanceof Long index ? index.intValue() : -1)
                      .toArray();
              yield Elements.shuffle(
                  machine, (Object[]) parts[0], (Object[]) parts[1], mask, mask.length);
            }
            case PTRAUTH -> throw Fault.unsupported("ptrauth constants");
          };
    };
  }

  private Pointer addressOf(GlobalObject global) {
    Allocation object = objects.get(global);
    if (object == null) {
      if (global.linkage() == Linkage.EXTERN_WEAK && machine.externals().isMissing(global)) {
        return Pointer.NULL;
      }
      object = create(global);
      objects.put(global, object);
    }
    return object.start();
  }

  private Allocation create(GlobalObject global) {
    long address = placement.applyAsLong(global);
    if (!(global instanceof GlobalVariable variable)) {
      return code(global, address != 0 ? address : place(0, Math.max(16, global.alignment())));
    }
    long size = sizeOf(variable, geometry);
    size = variable.isDeclaration() ? machine.externals().sizeOf(variable, size) : size;
    if (size < 0 || size > Math.min(Allocation.MAX_SIZE, machine.settings().limits().heapBytes())) {
      throw Fault.limit(variable.reference() + " needs " + Long.toUnsignedString(size) + " bytes");
    }
    Allocation object =
        new Allocation(
            Allocation.Kind.GLOBAL,
            address != 0 ? address : place(size, alignmentOf(variable, geometry)),
            (int) size,
            variable,
            true);
    object.setBacking(this);
    if (variable.isConstant()) {
      object.makeConstant();
    }
    object.suspend();
    machine.addresses().created(object);
    return object;
  }

  public static long sizeOf(GlobalVariable variable, Geometry geometry) {
    return variable.valueType().isSized() ? geometry.allocSize(variable.valueType()) : 0;
  }

  public static long alignmentOf(GlobalVariable variable, Geometry geometry) {
    if (variable.alignment() != 0 || !variable.valueType().isSized()) {
      return Math.max(1, variable.alignment());
    }
    // Where the module leaves it open, LLVM gives large objects 16 bytes and optimizes on that.
    long large = !variable.isDeclaration() && sizeOf(variable, geometry) > 16 ? 16 : 1;
    return Math.max(large, geometry.layout().preferredAlignment(variable.valueType()));
  }

  private Allocation code(Constant origin, long address) {
    Allocation object = new Allocation(Allocation.Kind.FUNCTION, address, 0, origin);
    machine.addresses().created(object);
    return object;
  }

  private long place(long size, long alignment) {
    long address = AddressRange.place(nextAddress, alignment);
    nextAddress = address + size;
    if (nextAddress > AddressRange.globals(machine.layout().pointerBits(0)).end()) {
      throw Fault.limit("the globals do not fit in the address space");
    }
    return address;
  }

  @Override
  public void resume(Allocation object, boolean write) {
    GlobalVariable variable = (GlobalVariable) Objects.requireNonNull(object.origin());
    if (!touched.contains(object)) {
      if (machine.externals().initialize(variable, object)) {
        pristine.remove(object);
      } else if (!pristine.contains(object)) {
        fill(object, variable);
      }
      touched.add(object);
    }
    object.permit(write);
    if (write) {
      machine.externals().beforeWrite(object);
      pristine.remove(object);
    }
  }

  private void fill(Allocation object, GlobalVariable variable) {
    Constant initializer = variable.initializer();
    if (initializer == null) {
      throw Fault.unsupported("the external variable " + variable.reference());
    }
    Contents.fill(object, 0, object.size(), (byte) 0);
    write(object, 0, initializer);
    pristine.add(object);
  }

  @Override
  public void supply(Allocation object, long offset, long size, @Nullable Type type) {
    machine.externals().supply(object, offset, size, type);
  }

  private void write(Allocation object, long offset, Constant constant) {
    switch (constant) {
      case ZeroConstant _, NullConstant _ -> {}
      case BytesConstant bytes ->
          Contents.writeBytes(object, (int) offset, bytes.bytes(), 0, bytes.content().length());
      case AggregateConstant aggregate when aggregate.type().isAggregate() -> {
        for (int i = 0; i < aggregate.elements().size(); i++) {
          write(
              object, offset + geometry.offsetOf(aggregate.type(), i), aggregate.elements().get(i));
        }
      }
      // Clang spells padding and the tails of unions as undef, where C promises zeros.
      case UndefConstant _ when !machine.settings().strict() -> {}
      default ->
          machine.memory().contents().write(object, offset, constant.type(), valueOf(constant));
    }
  }

  /** Fills every variable now, so that no node of a long run ever meets an unfilled one. */
  public void fillAll(List<GlobalVariable> variables) {
    for (GlobalVariable variable : variables) {
      try {
        if (!variable.isDeclaration() && !variable.name().startsWith("llvm.")) {
          resume(addressOf(variable).object(), !variable.isConstant());
        }
      } catch (Fault _) {
        // It is raised again if the program ever accesses the variable.
      }
    }
  }

  public List<Allocation> touched() {
    return List.copyOf(touched);
  }

  /** Makes every variable start afresh at its next access. */
  public void reset() {
    touched.forEach(Allocation::suspend);
    touched.clear();
  }
}
