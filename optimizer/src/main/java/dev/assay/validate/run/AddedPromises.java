package dev.assay.validate.run;

import dev.assay.exec.Outcome;
import dev.assay.ir.Argument;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.CallSite;
import dev.assay.ir.Fence;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.run.AddressLeaks.Leak;
import dev.assay.validate.run.Difference.Kind;
import dev.assay.validate.run.Event.Reply;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a target's attributes tell its callers beyond what its source's did, and that the
 * interpreter does not enforce. Only a caller that is optimized later would go wrong, so each is
 * checked against a run on which both sides otherwise agree.
 *
 * <p>An optimizer may trust what a callee's attributes say, and then inline it. So nothing is
 * checked that such a callee vouches for.
 */
final class AddedPromises {
  static final AddedPromises NONE = new AddedPromises();

  private final Set<Restraint> restraints = EnumSet.noneOf(Restraint.class);
  private final List<Instruction> fences = new ArrayList<>();
  private final Map<Leak, Argument> leaks = new LinkedHashMap<>();
  private boolean freshResult;
  private @Nullable Difference passing;

  /** The first access of the target's latest run that synchronized. */
  private @Nullable Instruction synchronization;

  private AddedPromises() {}

  static AddedPromises of(Subject subject) {
    Function source = subject.source();
    Function target = subject.target();
    if (!subject.focus().equals(source)
        || !source.functionType().equals(target.functionType())
        || (source.attributes().equals(target.attributes())
            && source.callingConvention().equals(target.callingConvention()))) {
      return NONE;
    }
    AddedPromises added = new AddedPromises();
    added.passing = Passing.ofDefinitions(source, target);
    for (Restraint restraint : Restraint.values()) {
      if (target.has(restraint.attribute())
          && !restraint.isKeptBy(source)
          && restraint.isInDoubtIn(target)
          && callsOfDefinitions(source).stream().noneMatch(call -> vouches(call, restraint))) {
        added.restraints.add(restraint);
      }
    }
    if (added.restraints.contains(Restraint.NOSYNC)) {
      target.instructions().stream()
          .filter(each -> each instanceof Fence && Restraint.synchronizes(each))
          .forEach(added.fences::add);
    }
    added.freshResult =
        target.attributes().result().has(AttributeKind.NOALIAS)
            && !source.attributes().result().has(AttributeKind.NOALIAS)
            && callsOfDefinitions(source).stream()
                .noneMatch(call -> call.resultAttributes().has(AttributeKind.NOALIAS));
    for (Argument argument : target.arguments()) {
      AddressLeaks.of(argument).stream()
          .filter(leak -> leak.isAllowedBy(source.attributes().parameter(argument.index())))
          .filter(
              leak -> callsOfDefinitions(source).stream().noneMatch(call -> vouches(call, leak)))
          .forEach(leak -> added.leaks.put(leak, argument));
    }
    return added;
  }

  private static boolean vouches(CallSite call, Restraint restraint) {
    return restraint.followsFrom(call::has, call.memoryEffects())
        && restraint.isInDoubtIn((Function) call.callee());
  }

  private static boolean vouches(CallSite call, Leak leak) {
    return IntStream.range(0, call.argumentCount())
        .anyMatch(i -> !leak.isAllowedBy(call.argumentAttributes(i)));
  }

  /** At any depth. */
  private static List<CallSite> callsOfDefinitions(Function function) {
    List<CallSite> calls = new ArrayList<>();
    Set<Function> seen = new HashSet<>(List.of(function));
    Deque<Function> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      for (Instruction instruction : pending.pop().instructions()) {
        if (instruction instanceof CallSite call
            && call.callee() instanceof Function callee
            && !callee.isDeclaration()) {
          calls.add(call);
          if (seen.add(callee)) {
            pending.push(callee);
          }
        }
      }
    }
    return calls;
  }

  /** To be called before the target runs. */
  void watch(Run target) {
    if (restraints.contains(Restraint.NOSYNC)) {
      synchronization = null;
      target.machine().memory().watch((pointer, _, _) -> heed(target, pointer));
    }
  }

  private void heed(Run target, Pointer accessed) {
    Instruction current = target.machine().current();
    if (synchronization == null
        && current != null
        && Restraint.synchronizes(current)
        && target.regions().isAmbient(accessed.object())) {
      synchronization = current;
    }
  }

  /** {@code counts} says how often each block of the target ran. */
  @Nullable Difference brokenIn(Run source, Run target, long[] counts) {
    if (passing != null) {
      return passing;
    }
    for (Restraint restraint : restraints) {
      Difference difference = against(restraint, target, counts);
      if (difference != null) {
        return difference;
      }
    }
    if (!(source.outcome() instanceof Outcome.Returned returned)) {
      return null;
    }
    for (Map.Entry<Leak, Argument> leak : leaks.entrySet()) {
      if (counts[leak.getKey().exit().block().id()] > 0) {
        Argument argument = leak.getValue();
        return broken(
            argument.attributes().captures() + " on " + argument.reference(),
            quoted(leak.getKey().inspection()));
      }
    }
    return freshResult && returned.value() instanceof Pointer result && isShared(result, source)
        ? broken("noalias on the result", "another way to " + Descriptions.pointer(result))
        : null;
  }

  private @Nullable Difference against(Restraint restraint, Run target, long[] counts) {
    Function function = target.function();
    String keyword = restraint.attribute().keyword();
    if (restraint == Restraint.NORECURSE && counts[function.entry().id()] > 1) {
      return broken(keyword, "a recursive call");
    }
    if (restraint == Restraint.NOSYNC && synchronization != null) {
      return broken(keyword, quoted(synchronization));
    }
    for (Instruction fence : restraint == Restraint.NOSYNC ? fences : List.<Instruction>of()) {
      if (counts[fence.block().id()] > 0 && target.outcome() instanceof Outcome.Returned) {
        return broken(keyword, quoted(fence));
      }
    }
    if (restraint == Restraint.NORECURSE && function.linkage().isLocal()) {
      return null;
    }
    for (Event call : target.trace().calls()) {
      Reply reply = Objects.requireNonNull(call.reply());
      if (restraint.isOpenTo(reply.promises(), reply.effects())) {
        return CallClaims.forbidden(call, restraint.deed());
      }
    }
    return null;
  }

  /** Whether the caller can reach the object without the result. */
  private static boolean isShared(Pointer result, Run source) {
    Allocation object = source.machine().addresses().resolve(result).object();
    boolean fresh =
        object.kind() == Allocation.Kind.HEAP
            || (object.origin() instanceof InputObject input
                && input.demand().exclusive()
                && input.demand().site() instanceof CallSite);
    if (!fresh) {
      return !object.isDead()
          && (object.kind() == Allocation.Kind.INPUT || object.kind() == Allocation.Kind.GLOBAL);
    }
    Observation otherwise = new Observation(source, true);
    otherwise.addAmbient();
    source.trace().addEscaped(otherwise);
    return otherwise.of(object) != null;
  }

  private static String quoted(Instruction instruction) {
    return "`" + instruction.toString().strip() + "`";
  }

  private static Difference broken(String promise, String deed) {
    return new Difference(Kind.UNDEFINED_BEHAVIOUR, promise, "not promised", "broken by " + deed);
  }
}
