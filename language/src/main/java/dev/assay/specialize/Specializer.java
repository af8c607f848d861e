package dev.assay.specialize;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a {@link Flow} what is left of a call when all that is constant has been worked out.
 *
 * <p>Final fields of constant objects fold, as do those that Truffle treats as final. Methods are
 * inlined up to a {@code TruffleBoundary}. A transfer to the interpreter leaves the code, as {@link
 * Checkpoint} describes, and so does an exception from a call that was not inlined.
 */
public final class Specializer {
  /** Stands for the Truffle frame, whose slots the {@link Surroundings} keep. */
  public static final Known FRAME = Known.ofObject(new Object());

  /** One way in which a call returns. It goes on in the block, which has no end yet. */
  public record Outcome(Block block, @Nullable Term value, @Nullable Term written) {}

  final Flow flow;
  final Surroundings surroundings;
  final ObjectAccess objects;
  final Calls calls;
  private final Access access;

  /** The methods of the {@code opaque} classes are never inlined, and must not throw. */
  public Specializer(Flow flow, Surroundings surroundings, Access access, Set<Class<?>> opaque) {
    this.flow = flow;
    this.access = access;
    this.surroundings = surroundings;
    this.objects = new ObjectAccess(access);
    this.calls = new Calls(this, access, opaque);
  }

  /** The outcomes are kept apart where they give different truth values. */
  public List<Outcome> branch(Block start, Object receiver, String method, Term... arguments) {
    return inline(start, receiver, method, arguments).stream().map(Specializer::outcome).toList();
  }

  /** Null if the call never returns. */
  public @Nullable Outcome call(Block start, Object receiver, String method, Term... arguments) {
    List<Path> paths = inline(start, receiver, method, arguments);
    return paths.isEmpty() ? null : outcome(Path.join(paths, flow));
  }

  /** A call of a public method as it is. What it throws leaves the generated method. */
  public Term callDirectly(Block block, Object receiver, String name, Term... arguments) {
    Class<?> owner = access.nameable(receiver.getClass());
    MethodCode method = ClassCode.of(owner).method(name, arguments.length);
    MethodCode.Site site =
        new MethodCode.Site(
            owner,
            name,
            method,
            method.isStatic
                ? java.lang.classfile.Opcode.INVOKESTATIC
                : java.lang.classfile.Opcode.INVOKEVIRTUAL);
    return block.add(
        access.call(
            site,
            Operation.Effect.WRITES,
            method.isStatic ? List.of(arguments) : withReceiver(receiver, arguments)));
  }

  private static List<Term> withReceiver(Object receiver, Term[] arguments) {
    List<Term> all = new ArrayList<>(List.of(arguments));
    all.addFirst(Known.ofObject(receiver));
    return all;
  }

  private List<Path> inline(Block start, Object receiver, String name, Term[] arguments) {
    MethodCode method = ClassCode.of(receiver.getClass()).method(name, arguments.length);
    if (!method.inlinable) {
      throw new CannotSpecialize(method.toString());
    }
    Inlining inlined =
        new Inlining(this, method, withReceiver(receiver, arguments), start, Progress.NONE);
    inlined.thrown.forEach(path -> raise(path, path.pop()));
    return inlined.returned;
  }

  void raise(Path path, Term exception) {
    path.block.jump(
        surroundings.handler(path.progress.sequel()),
        List.of(new Block.Move(flow.thrown(), exception)));
  }

  private static Outcome outcome(Path path) {
    return new Outcome(path.block, path.top(), path.progress.written());
  }
}
