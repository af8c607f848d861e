package dev.assay.specialize;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.memory.ByteArraySupport;
import dev.assay.specialize.MethodCode.Site;
import dev.assay.specialize.Operation.Effect;
import java.lang.classfile.Opcode;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides for each call whether it is understood, inlined, or left to be made at run time. */
final class Calls {
  /** Their static methods compute primitives from primitives. */
  private static final Set<Class<?>> NUMERIC =
      Set.of(
          Math.class,
          StrictMath.class,
          Long.class,
          Integer.class,
          Short.class,
          Float.class,
          Double.class);

  private final Specializer specializer;
  private final Access access;
  private final Set<Class<?>> opaque;

  Calls(Specializer specializer, Access access, Set<Class<?>> opaque) {
    this.specializer = specializer;
    this.access = access;
    this.opaque = opaque;
  }

  /** Says whether the path goes on. */
  boolean invoke(Inlining caller, Path path, Site site) {
    MethodCode named = site.named();
    List<Term> arguments = path.pop(named.type.parameterCount() + (named.isStatic ? 0 : 1));
    if (named.owner() == CompilerDirectives.class
        && named.name.startsWith("transferToInterpreter")) {
      if (path.progress.canLeave()) {
        specializer.surroundings.leave(path.block, path.progress.sequel(), path.progress.value());
      }
      return !path.progress.canLeave();
    }
    if (named.owner() == ByteArraySupport.class
        && ByteAccess.RAW != null
        && path.progress.canLeave()
        && ByteAccess.replaces(named, arguments)) {
      boolean passes = ByteAccess.require(specializer, path, arguments, ByteAccess.sizeOf(named));
      if (passes) {
        deliver(path, named, arguments, ByteAccess.RAW.access(path, named, arguments));
      }
      return passes;
    }
    Term understood = understand(path, named, arguments);
    MethodCode target = understood == null ? target(site, arguments) : null;
    if (target == null) {
      deliver(
          path,
          named,
          arguments,
          understood != null ? understood : residual(path, site, arguments));
      return true;
    }
    Inlining callee = new Inlining(specializer, target, arguments, path.block, path.progress);
    for (Path thrown : callee.thrown) {
      caller.raise(path.copy(thrown.block, thrown.progress), thrown.pop());
    }
    for (int i = callee.returned.size() - 1; i >= 0; i--) {
      Path returned = callee.returned.get(i);
      Path next = i == 0 ? path : path.copy(path.block, path.progress);
      next.block = returned.block;
      next.progress = returned.progress;
      deliver(next, named, arguments, Objects.requireNonNullElse(returned.top(), Known.NULL));
      if (target.owner() == ByteAccess.class && Known.ofBoolean(true).equals(returned.top())) {
        ByteAccess.learn(next, arguments.get(1), arguments.get(2), arguments.get(3));
      }
      if (i > 0) {
        caller.suspend(next);
      }
    }
    return !callee.returned.isEmpty();
  }

  private static void deliver(Path path, MethodCode callee, List<Term> arguments, Term result) {
    if (callee.isConstructor()) {
      path.replace(arguments.getFirst(), result);
    } else if (callee.type.returnType() != void.class) {
      path.push(result);
    }
  }

  /** The method to inline, if any. Only the host's fields can be read from an unknown object. */
  private @Nullable MethodCode target(Site site, List<Term> arguments) {
    MethodCode method = site.named();
    if (method.owner() == ByteArraySupport.class && method.name.equals("inBounds")) {
      return ClassCode.of(ByteAccess.class).method("inBounds", 4);
    }
    if (method.isConstructor()) {
      return method.inlinable && ClassCode.of(site.owner()).isValueType() ? method : null;
    }
    if (!method.isStatic) {
      Term receiver = arguments.getFirst();
      if (receiver.equals(Known.NULL)
          || !(receiver instanceof Known
              || receiver instanceof Virtual
              || site.owner() == access.host)) {
        return null;
      }
      if (site.opcode() != Opcode.INVOKESPECIAL
          && site.owner() != access.host
          && !java.lang.reflect.Modifier.isPrivate(method.member.getModifiers())) {
        method = ClassCode.of(receiver.type()).method(site.signature());
      }
    }
    return method.inlinable && !opaque.contains(method.owner()) ? method : null;
  }

  private Term residual(Path path, Site site, List<Term> arguments) {
    MethodCode method = site.named();
    if (arguments.contains(Specializer.FRAME)) {
      throw new CannotSpecialize("the escape of the frame to " + method);
    }
    Effect effect = effectOf(method);
    Operation call =
        access.call(
            site,
            effect,
            method.isConstructor() ? arguments.subList(1, arguments.size()) : arguments);
    if (effect == Effect.WRITES
        && !method.isConstructor()
        && method.owner() != ByteArraySupport.class
        && !opaque.contains(method.owner())) {
      call.handler = specializer.surroundings.handler(path.progress.sequel());
    }
    return effect == Effect.WRITES && method.owner() != ByteArraySupport.class
        ? path.change(call)
        : path.block.add(call);
  }

  private static Effect effectOf(MethodCode method) {
    Class<?> owner = method.owner();
    if (owner == ByteArraySupport.class || owner == Frame.class) {
      return method.type.returnType() == void.class ? Effect.WRITES : Effect.READS;
    }
    return NUMERIC.contains(owner) || (ClassCode.of(owner).isValueType() && method.inlinable)
        ? Effect.NONE
        : Effect.WRITES;
  }

  /** The result of a call that needs no code, or null. Any term serves for a void method. */
  private @Nullable Term understand(Path path, MethodCode method, List<Term> arguments) {
    Class<?> owner = method.owner();
    Term first = arguments.isEmpty() ? Known.NULL : arguments.getFirst();
    if (first.equals(Specializer.FRAME) && Frame.class.isAssignableFrom(owner)) {
      return onFrame(path, method.name, arguments);
    }

    if (owner == CompilerDirectives.class) {
      return switch (method.name) {
        case "inCompiledCode" -> Known.ofBoolean(true);
        case "inInterpreter" -> Known.ofBoolean(false);
        case "isPartialEvaluationConstant" ->
            Known.ofBoolean(
                first instanceof Known
                    || (first instanceof Virtual box && box.parts().getFirst() instanceof Known));
        default -> null;
      };
    }
    if (owner == Checkpoint.class) {
      if (first instanceof Known known && known.value() instanceof Checkpoint.Sequel sequel) {
        path.progress =
            new Progress(
                sequel,
                arguments.size() > 1 ? arguments.getLast() : null,
                path.progress.written(),
                path.progress.facts());
      }
      return Known.ofBoolean(true);
    }
    if (method.isConstructor()) {
      ClassCode made = ClassCode.of(owner);
      return made.isValueType() && made.components().size() == arguments.size() - 1
          ? new Virtual(owner, arguments.subList(1, arguments.size()))
          : null;
    }
    return owner.getModule().equals(Object.class.getModule())
        ? inJdk(path, method, arguments)
        : null;
  }

  private @Nullable Term inJdk(Path path, MethodCode method, List<Term> arguments) {
    Class<?> owner = method.owner();
    Term first = arguments.isEmpty() ? Known.NULL : arguments.getFirst();
    if (owner == Long.class && method.name.equals("valueOf") && first.type() == long.class) {
      return Virtual.box(first);
    }
    if (owner == Long.class && method.name.equals("longValue")) {
      return specializer.objects.unbox(path.block, first);
    }
    if (owner == Long.class && method.name.equals("compareUnsigned")) {
      return Arithmetic.compareUnsigned(path, arguments);
    }
    // The use that follows fails on null just as well.
    if (owner == Objects.class && method.name.equals("requireNonNull")) {
      return first;
    }
    boolean folds =
        (NUMERIC.contains(owner) && method.isStatic && method.type.returnType().isPrimitive())
            || (owner == Enum.class && method.name.equals("ordinal"));
    List<@Nullable Object> values = new ArrayList<>();
    for (Term argument : arguments) {
      if (!(folds && argument instanceof Known known)) {
        return folds ? Narrowing.call(path, method.name, first) : null;
      }
      values.add(known.value());
    }
    if (!folds
        || method.type.parameterList().stream().anyMatch(type -> type != Term.computed(type))) {
      return null;
    }
    try {
      Object receiver = method.isStatic ? null : values.removeFirst();
      return Known.of(
          method.type.returnType(), ((Method) method.member).invoke(receiver, values.toArray()), 0);
    } catch (ReflectiveOperationException _) {
      // Such as a division by zero, on a path that no run takes.
      return null;
    }
  }

  private Term onFrame(Path path, String name, List<Term> arguments) {
    Term held = specializer.surroundings.slot((int) ((Known) arguments.get(1)).number());
    switch (name) {
      case "setLong", "setObject" -> {
        Term value =
            name.equals("setLong") ? Virtual.box(arguments.getLast()) : arguments.getLast();
        path.progress =
            new Progress(
                path.progress.sequel(), path.progress.value(), value, path.progress.facts());
        return value;
      }
      case "isObject" -> {
        return Known.ofBoolean(held != null);
      }
      default -> {}
    }
    if (held == null) {
      throw new CannotSpecialize("a read of an empty slot");
    }
    return switch (name) {
      case "isLong" -> specializer.objects.isInstance(path.block, held, Long.class);
      case "getLong" -> specializer.objects.unbox(path.block, held);
      case "getObject" -> held;
      default -> throw new CannotSpecialize("Frame." + name);
    };
  }
}
