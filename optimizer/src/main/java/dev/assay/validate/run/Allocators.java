package dev.assay.validate.run;

import dev.assay.ir.Attribute;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Keys;
import dev.assay.validate.input.World;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code malloc}, {@code free} and their kin. These are no events, because an optimizer may remove
 * an allocation. It then also removes its failure, so a run in which one failed counts only if the
 * target made the very same requests.
 */
final class Allocators {
  private static final long USUAL_BYTES = 1 << 18;
  private static final long LONG_RUN_BYTES = 1 << 24;
  private static final int FAILS = 1;

  /** The forms that allocate, as opposed to those that are given a place. */
  private static final Pattern OPERATOR_NEW =
      Pattern.compile("_Zn[wa][mj](St11align_val_t)?(RKSt9nothrow_t)?");

  /** {@code sites} counts the allocations in the text of the function that asks. */
  private record Request(long size, long sites) {}

  /** Names an allocation's conduct in reports. */
  record Attempt(int ordinal) {
    @Override
    public String toString() {
      return "allocation " + ordinal;
    }
  }

  private final Run run;
  private final @Nullable Allocators source;
  private final List<Request> requests = new ArrayList<>();
  private final BitSet failed = new BitSet();
  private final Set<InputObject> freed = new LinkedHashSet<>();

  Allocators(Run run, @Nullable Allocators source) {
    this.run = run;
    this.source = source;
  }

  /** Null if the callee is no allocator. */
  static @Nullable Model find(CalleePromises promises, Map<Function, Long> siteCounts) {
    ExternalCall call = promises.call();
    List<Type> types = call.argumentTypes();
    String shape =
        types.stream()
            .map(type -> type instanceof PointerType ? "p" : type instanceof IntType ? "i" : "?")
            .collect(Collectors.joining());
    String name = call.name();
    if (call.type().result().isVoid()
        && shape.startsWith("p")
        && (name.equals("free")
            || name.startsWith("_ZdlPv")
            || name.startsWith("_ZdaPv")
            || hasKind(promises, "free"))) {
      return (run, arguments) -> run.allocators().free(arguments[0]);
    }
    if (!(call.type().result() instanceof PointerType) || !isAllocator(call.site())) {
      return null;
    }
    long sites =
        siteCounts.computeIfAbsent(
            Objects.requireNonNull(call.site()).instruction().function(),
            caller ->
                caller.instructions().stream()
                    .filter(each -> each instanceof CallSite other && isAllocator(other))
                    .count());
    boolean mayFail =
        !promises.result().nonNull() && (!name.startsWith("_Zn") || name.contains("nothrow"));
    return switch (name + ":" + shape) {
      case "calloc:ii" ->
          (run, a) ->
              run.allocators()
                  .allocate(product(size(run, a[0]), size(run, a[1])), 16, true, mayFail, sites);
      case "realloc:pi" -> (run, a) -> run.allocators().reallocate(a[0], size(run, a[1]), sites);
      case "aligned_alloc:ii", "memalign:ii" ->
          (run, a) ->
              run.allocators().allocate(size(run, a[1]), size(run, a[0]), false, mayFail, sites);
      default ->
          !shape.startsWith("i")
              ? null
              : (run, a) ->
                  run.allocators()
                      .allocate(
                          size(run, a[0]),
                          shape.startsWith("ii") ? size(run, a[1]) : 16,
                          hasKind(promises, "zeroed"),
                          mayFail,
                          sites);
    };
  }

  private static boolean isAllocator(@Nullable CallSite site) {
    if (site == null || !(site.callee() instanceof Function callee)) {
      return false;
    }
    return switch (callee.name()) {
      case "malloc", "calloc", "realloc", "aligned_alloc", "memalign" -> true;
      case String name ->
          OPERATOR_NEW.matcher(name).matches()
              || (callee.attributes().function().get(AttributeKind.ALLOCKIND) != null
                  && callee.attributes().function().get(AttributeKind.ALLOCSIZE)
                      instanceof Attribute.Verbatim size
                  && size.arguments().equals(List.of("0")));
    };
  }

  private static boolean hasKind(CalleePromises promises, String kind) {
    return String.valueOf(promises.function().get(AttributeKind.ALLOCKIND)).contains(kind);
  }

  /**
   * Whether a difference between this run and the source's may come from a failed allocation that
   * one did not make.
   */
  boolean isInDoubt() {
    return source != null
        && (!failed.isEmpty() || !source.failed.isEmpty())
        && !requests.equals(source.requests);
  }

  /** The input objects that were freed. */
  Set<InputObject> freed() {
    return freed;
  }

  BitSet failed() {
    return failed;
  }

  private Pointer allocate(long size, long alignment, boolean zeroed, boolean mayFail, long sites) {
    int index = requests.size();
    Request request = new Request(size, sites);
    requests.add(request);
    World world = run.world();
    Input input = world.input();
    boolean fails =
        size < 0 || size > (input.mode() == Input.Mode.LONG ? LONG_RUN_BYTES : USUAL_BYTES);
    if (fails && !mayFail) {
      throw Fault.limit("an allocation of " + Long.toUnsignedString(size) + " bytes");
    }
    if (source != null) {
      fails |=
          mayFail
              && source.failed.get(index)
              && source.requests.subList(0, index + 1).equals(requests);
    } else if (mayFail && !fails) {
      fails =
          (world.conduct(
                      Keys.allocation(index),
                      new Attempt(index + 1),
                      random -> random.nextInt(256) < input.style().oddCallees() ? FAILS : 0)
                  & FAILS)
              != 0;
    }
    run.charge(fails ? 1 : 16 + size / 64);
    Pointer block =
        fails
            ? Pointer.NULL
            : run.machine()
                .heap()
                .allocate(size, Math.clamp(Long.highestOneBit(alignment), 16, 1 << 20), zeroed);
    failed.set(index, block.isNull());
    return block;
  }

  private Pointer reallocate(Object given, long size, long sites) {
    Pointer old =
        run.machine()
            .addresses()
            .resolve((Pointer) run.machine().choices().require(given, "the block"));
    if (size == 0 && !old.isNull()) {
      throw Fault.undefined(Violation.LIBRARY, "realloc to a size of 0");
    }
    Pointer block = allocate(size, 16, false, true, sites);
    if (!block.isNull() && !old.isNull()) {
      run.machine()
          .memory()
          .copy(block, old, Math.clamp(old.object().size() - old.offset(), 0, size), false);
      free(old);
    }
    return block;
  }

  private Object free(Object given) {
    Machine machine = run.machine();
    Pointer block =
        machine.addresses().resolve((Pointer) machine.choices().require(given, "the block"));
    Allocation object = block.object();
    if (object.origin() instanceof InputObject input
        && object.kind() == Allocation.Kind.INPUT
        && !object.isDead()
        && !object.isConstant()) {
      // The input can begin wherever the source frees it, if the run has not reached below that.
      Region region = run.regions().of(input);
      if (block.isInBounds()
          && (block.offset() == 0 || block.offset() <= region.extent().start())) {
        // What an unknown callee returned may be newer than the promise.
        if (machine.current() instanceof CallSite site
            && !(input.demand().site() instanceof CallSite)
            && CallClaims.forbidsFree(run, site, 0)) {
          throw Fault.undefined(
              Violation.BROKEN_PROMISE, "free of " + object + ", which nofree forbids");
        }
        machine.memory().check(new Pointer(object, 0, block.tag()), object.size(), 1, true);
        region.markDirty();
        freed.add(input);
        object.release(machine.current());
        return Values.VOID;
      }
    }
    machine.heap().free(block);
    return Values.VOID;
  }

  private static long size(Run run, Object argument) {
    return run.machine().choices().require(argument, "the size") instanceof Long size ? size : -1;
  }

  private static long product(long count, long size) {
    return count < 0 || size < 0 || Math.multiplyHigh(count, size) != 0 ? -1 : count * size;
  }
}
