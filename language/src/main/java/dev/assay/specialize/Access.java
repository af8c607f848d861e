package dev.assay.specialize;

import dev.assay.specialize.Operation.Effect;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How generated code reaches fields and methods. It is a nestmate of one class, whose insides it
 * uses directly. What it may not name goes through a method handle.
 */
public final class Access {
  final Class<?> host;
  private final Map<Member, MethodHandle> handles = new ConcurrentHashMap<>();

  public Access(Class<?> host) {
    this.host = host;
  }

  static MethodHandles.Lookup lookupIn(Class<?> type) throws IllegalAccessException {
    return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
  }

  static ClassDesc describe(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }

  boolean canName(Class<?> type) {
    return type.isArray()
        ? canName(type.getComponentType())
        : type.isPrimitive()
            || (!type.isHidden()
                && (isBesideHost(type)
                    || (Modifier.isPublic(type.getModifiers())
                        && type.getModule().isExported(type.getPackageName(), host.getModule()))));
  }

  /** The class, or its nearest superclass that generated code may name. */
  Class<?> nameable(Class<?> type) {
    return canName(type)
        ? type
        : type.isInterface() || type.isArray() ? Object.class : nameable(type.getSuperclass());
  }

  private boolean isBesideHost(Class<?> type) {
    return type.getPackageName().equals(host.getPackageName());
  }

  private boolean canUse(Class<?> owner, Member member, List<Class<?>> types) {
    Class<?> declarer = member.getDeclaringClass();
    boolean visible =
        Modifier.isPrivate(member.getModifiers())
            ? declarer.isNestmateOf(host)
            : Modifier.isPublic(member.getModifiers()) || isBesideHost(declarer);
    for (Class<?> type : types) {
      visible &= canName(type);
    }
    return visible && canName(owner);
  }

  /** {@code operands} are the object unless the field is static, then the value if it is stored. */
  Operation field(Opcode opcode, Field field, List<Term> operands) {
    Class<?> owner = field.getDeclaringClass();
    boolean stores = opcode == Opcode.PUTFIELD;
    List<Class<?>> types = List.<Class<?>>of(owner, field.getType()).subList(0, operands.size());
    if (!canUse(owner, field, types)) {
      throw new CannotSpecialize("an access to the hidden field " + field);
    }
    return new Operation(
        stores ? void.class : nameable(field.getType()),
        stores
            ? Effect.WRITES
            : Modifier.isFinal(field.getModifiers()) ? Effect.NONE : Effect.READS,
        operands,
        types,
        code ->
            code.fieldAccess(opcode, describe(owner), field.getName(), describe(field.getType())));
  }

  /** For a constructor, the operands leave out the object, and the operation gives it. */
  Operation call(MethodCode.Site site, Effect effect, List<Term> operands) {
    MethodCode method = site.named();
    MethodType type =
        method.isConstructor()
            ? method.type.changeReturnType(site.owner())
            : method.isStatic ? method.type : method.type.insertParameterTypes(0, site.owner());
    if (!canUse(site.owner(), method.member, type.parameterList())) {
      return throughHandle(method, type.erase(), effect, operands);
    }
    Operation call =
        new Operation(
            nameable(type.returnType()),
            effect,
            operands,
            type.parameterList(),
            code ->
                code.invoke(
                    site.opcode(),
                    describe(site.owner()),
                    method.name,
                    MethodTypeDesc.ofDescriptor(method.type.descriptorString()),
                    site.owner().isInterface()));
    call.instantiates = method.isConstructor() ? site.owner() : null;
    return call;
  }

  private Operation throughHandle(
      MethodCode method, MethodType erased, Effect effect, List<Term> operands) {
    List<Term> inputs = new ArrayList<>(operands);
    inputs.addFirst(
        Known.ofObject(
            handles.computeIfAbsent(method.member, member -> unreflect(member).asType(erased))));
    return new Operation(
        erased.returnType(),
        effect,
        inputs,
        erased.insertParameterTypes(0, MethodHandle.class).parameterList(),
        code ->
            code.invokevirtual(
                ConstantDescs.CD_MethodHandle,
                "invokeExact",
                MethodTypeDesc.ofDescriptor(erased.descriptorString())));
  }

  private static MethodHandle unreflect(Member member) {
    try {
      MethodHandles.Lookup lookup = lookupIn(member.getDeclaringClass());
      return member instanceof Method method
          ? lookup.unreflect(method)
          : lookup.unreflectConstructor((Constructor<?>) member);
    } catch (IllegalAccessException e) {
      throw new CannotSpecialize(e);
    }
  }
}
