package dev.assay.validate.run;

import dev.assay.analysis.Origins;
import dev.assay.analysis.TypeTags;
import dev.assay.ir.Alloca;
import dev.assay.ir.Attachments;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.flow.BlockOrder;
import dev.assay.runtime.AccessMonitor;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Contents;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks what {@code !tbaa}, {@code !alias.scope}, {@code !noalias} and {@code !invariant.load}
 * promise: that two accesses never touch the same byte. Each byte remembers which kinds of access
 * it has had.
 *
 * <p>The two sides err in opposite directions. Any conflict makes the source undefined, however old
 * the other access is. In the target only a load conflicts, with a store, and gives poison, since
 * optimizers speculate loads with their tags.
 */
final class AliasAudit implements AccessMonitor {
  private record Label(
      Attachments.@Nullable TypeTag type,
      @Nullable MetadataNode scopes,
      @Nullable MetadataNode excluded,
      boolean invariant,
      boolean write) {}

  /** The kinds of access that a byte has had, with the histories that follow from it. */
  private static final class History {
    final List<Label> labels;
    final Map<Label, History> next = new HashMap<>();
    final Map<Label, Boolean> conflicts = new HashMap<>();

    History(List<Label> labels) {
      this.labels = labels;
    }

    History then(Label label) {
      return next.computeIfAbsent(
          label,
          _ ->
              labels.contains(label)
                  ? this
                  : new History(Stream.concat(labels.stream(), Stream.of(label)).toList()));
    }

    boolean conflictsWith(Label label) {
      return conflicts.computeIfAbsent(
          label, _ -> labels.stream().anyMatch(earlier -> conflict(earlier, label)));
    }
  }

  private final Machine machine;
  private final boolean source;

  /** In the target, the one function whose scopes are sure to mean the same in all their uses. */
  private final @Nullable Function scoped;

  private final History fresh = new History(List.of());
  private final Map<Allocation, History[]> histories = new HashMap<>();
  private final Map<Instruction, Label> labels = new HashMap<>();

  AliasAudit(Machine machine, Function function, boolean source) {
    this.machine = machine;
    this.source = source;
    this.scoped = !source && isAcyclic(function) ? function : null;
  }

  /** Whether the function has metadata that this checks. */
  static boolean concerns(Function function) {
    return function.instructions().stream()
        .anyMatch(
            instruction ->
                instruction.metadata().has(Attachments.TBAA)
                    || instruction.metadata().has("alias.scope")
                    || instruction.metadata().has(Attachments.INVARIANT_LOAD)
                    || (instruction instanceof Call call
                        && isTail(call)
                        && call.arguments().stream()
                            .anyMatch(
                                argument -> Origins.soleObjectOf(argument) instanceof Alloca)));
  }

  @Override
  public void access(Pointer pointer, long size, boolean write) {
    if (machine.current() instanceof Call call && isTailCallGiven(call, pointer.object())) {
      throw Fault.undefined(
          Violation.BROKEN_PROMISE,
          "a call that is marked tail accesses " + pointer.object() + " of its caller");
    }
    if (!source && !write) {
      return;
    }
    Label label = labelOf(write);
    History[] bytes =
        histories.computeIfAbsent(
            pointer.object(),
            object -> {
              History[] all = new History[object.size()];
              Arrays.fill(all, fresh);
              return all;
            });
    History before = null;
    History after = fresh;
    for (int i = (int) pointer.offset(); i < pointer.offset() + size; i++) {
      if (bytes[i] != before) {
        before = bytes[i];
        if (source && before.conflictsWith(label)) {
          throw Fault.undefined(
              Violation.NOALIAS,
              "the access to "
                  + pointer.object()
                  + " overlaps an earlier one, which their metadata rules out");
        }
        boolean reborn =
            source
                && Contents.isUntouched(pointer.object(), i)
                && pointer.object().kind() == Allocation.Kind.STACK;
        after = (source && !reborn ? before : fresh).then(label);
      }
      bytes[i] = after;
    }
  }

  @Override
  public boolean hides(Pointer pointer, long size) {
    History[] bytes =
        source || !(machine.current() instanceof Load) ? null : histories.get(pointer.object());
    for (int i = (int) pointer.offset(); bytes != null && i < pointer.offset() + size; i++) {
      if (!Contents.isUntouched(pointer.object(), i) && bytes[i].conflictsWith(labelOf(false))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isTailCallGiven(Call call, Allocation object) {
    return isTail(call)
        && object.origin() instanceof Alloca
        && IntStream.range(0, call.argumentCount())
            .anyMatch(
                i ->
                    Origins.soleObjectOf(call.argument(i)).equals(object.origin())
                        && call.argumentAttributes(i).byValueType() == null);
  }

  private static boolean isTail(Call call) {
    return call.tail() == Call.Tail.TAIL || call.tail() == Call.Tail.MUSTTAIL;
  }

  private Label labelOf(boolean write) {
    Instruction current = machine.current();
    if (current == null || !(source || current instanceof MemoryAccess)) {
      return new Label(null, null, null, false, write);
    }
    Label label =
        labels.computeIfAbsent(
            current,
            _ -> {
              Attachments metadata = current.metadata();
              boolean scopes = source || current.function() == scoped;
              return new Label(
                  metadata.typeTag(),
                  scopes ? metadata.get("alias.scope") : null,
                  scopes ? metadata.get("noalias") : null,
                  metadata.has(Attachments.INVARIANT_LOAD),
                  false);
            });
    return write ? new Label(label.type(), label.scopes(), label.excluded(), false, true) : label;
  }

  private static boolean conflict(Label a, Label b) {
    return (a.write() || b.write())
        && (a.invariant()
            || b.invariant()
            || !TypeTags.mayOverlap(a.type(), b.type())
            || excludes(a.excluded(), b.scopes())
            || excludes(b.excluded(), a.scopes()));
  }

  /** Whether, in some domain, all of the scopes are among the excluded ones. */
  private static boolean excludes(@Nullable MetadataNode excluded, @Nullable MetadataNode scopes) {
    if (excluded == null || scopes == null) {
      return false;
    }
    List<MetadataNode> all =
        scopes.operands().stream()
            .filter(MetadataNode.class::isInstance)
            .map(MetadataNode.class::cast)
            .toList();
    return all.stream()
        .anyMatch(
            scope ->
                all.stream()
                    .filter(other -> Objects.equals(other.nodeAt(1), scope.nodeAt(1)))
                    .allMatch(excluded.operands()::contains));
  }

  private static boolean isAcyclic(Function function) {
    BlockOrder order = new BlockOrder(function);
    return order.reversePostOrder().stream()
            .allMatch(
                block ->
                    block.successors().stream()
                        .allMatch(next -> order.indexOf(next) > order.indexOf(block)))
        && function.instructions().stream()
            .noneMatch(
                each ->
                    each instanceof CallSite call
                        && call.callee() instanceof Function callee
                        && !callee.isDeclaration());
  }
}
