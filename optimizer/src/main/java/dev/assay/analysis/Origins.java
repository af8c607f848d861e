package dev.assay.analysis;

import dev.assay.arith.CastOp;
import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Gep;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Load;
import dev.assay.ir.LocalValue;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.Return;
import dev.assay.ir.Select;
import dev.assay.ir.Store;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which objects a pointer may point into, and whether other code can reach them. */
public final class Origins {
  private static final int MAX_VISITS = 64;

  private final Map<Value, List<Value>> objects = new HashMap<>();
  private final Map<LocalValue, Boolean> escapes = new HashMap<>();

  /**
   * The values that a pointer may be derived from by offsets, phis and selects. Where the search
   * gives up, that is the pointer itself.
   */
  public List<Value> objectsOf(Value pointer) {
    return objects.computeIfAbsent(pointer, Origins::search);
  }

  /** The one value that a pointer is derived from, or the pointer itself if there are several. */
  public static Value soleObjectOf(Value pointer) {
    List<Value> found = search(pointer);
    return found.size() == 1 ? found.getFirst() : pointer;
  }

  /** Whether a value is an object that no other such value overlaps. */
  public static boolean isIdentified(Value object) {
    return object instanceof GlobalObject || isLocal(object);
  }

  /** Whether nothing that the function is given can point into an object. */
  public static boolean isLocal(Value object) {
    return object instanceof Alloca
        || (object instanceof CallSite call && call.resultAttributes().has(AttributeKind.NOALIAS))
        || (object instanceof Argument argument
            && (argument.attributes().has(AttributeKind.NOALIAS)
                || argument.attributes().has(AttributeKind.BYVAL)));
  }

  /** Whether an object is local, and no pointer to it is stored or kept by a callee. */
  public boolean isPrivate(Value object) {
    return isLocal(object) && !escapes.computeIfAbsent((LocalValue) object, Origins::mayEscape);
  }

  /** Whether two results of {@link #objectsOf} cannot be the same object. */
  boolean areDistinct(Value a, Value b) {
    return !a.equals(b)
        && ((isIdentified(a) && isIdentified(b)) || excludes(a, b) || excludes(b, a));
  }

  private boolean excludes(Value local, Value other) {
    if (other instanceof Argument) {
      return isLocal(local);
    }
    boolean comesFromOutside =
        other instanceof Load
            || other instanceof CallSite
            || other instanceof Constant
            || (other instanceof Cast cast && cast.op() == CastOp.INTTOPTR);
    return comesFromOutside && isPrivate(local);
  }

  private static List<Value> search(Value pointer) {
    List<Value> found = new ArrayList<>(2);
    Set<Value> seen = new HashSet<>();
    Deque<Value> work = new ArrayDeque<>(List.of(pointer));
    while (!work.isEmpty()) {
      Value value = work.pop();
      if (!seen.add(value)) {
        continue;
      }
      if (seen.size() > MAX_VISITS) {
        return List.of(pointer);
      }
      if (value instanceof Gep gep) {
        work.push(gep.base());
      } else if (value instanceof Phi phi) {
        work.addAll(phi.operands());
      } else if (value instanceof Select select) {
        work.push(select.ifTrue());
        work.push(select.ifFalse());
      } else {
        found.add(value);
      }
    }
    return found;
  }

  private static boolean mayEscape(LocalValue object) {
    Set<LocalValue> seen = new HashSet<>();
    Deque<LocalValue> work = new ArrayDeque<>(List.of(object));
    while (!work.isEmpty()) {
      for (Use use : work.pop().uses()) {
        Instruction user = use.user();
        if (user instanceof GetElementPtr || user instanceof Phi || user instanceof Select) {
          if (seen.add(user)) {
            work.push(user);
          }
        } else if (captures(use)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean captures(Use use) {
    Instruction user = use.user();
    if (user instanceof MemoryAccess access) {
      return access.isVolatile() || use.index() != (access instanceof Store ? 1 : 0);
    }
    if (user instanceof CallSite call && use.index() < call.argumentCount()) {
      AttributeSet attributes = call.argumentAttributes(use.index());
      return attributes.has(AttributeKind.RETURNED)
          || (attributes.captures().capturesProvenance() && !attributes.has(AttributeKind.BYVAL));
    }
    return !(user instanceof IntCompare || user instanceof Return);
  }
}
