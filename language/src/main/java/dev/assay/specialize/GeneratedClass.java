package dev.assay.specialize;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A class whose one method does what a flow describes. The JVM verifies it as it does any other.
 */
public final class GeneratedClass {
  private static final ClassFile FORMAT =
      ClassFile.of(
          ClassFile.ClassHierarchyResolverOption.of(
              ClassHierarchyResolver.ofClassLoading(GeneratedClass.class.getClassLoader())
                  .cached(ConcurrentHashMap::new)));

  private final Access access;
  private final Constants constants;
  private final byte[] bytes;

  private GeneratedClass(String name, Class<?> parent, String method, Flow flow, Access access) {
    StringBuilder simpleName = new StringBuilder("Generated_");
    name.chars()
        .limit(100)
        .forEach(
            letter -> simpleName.append(Character.isLetterOrDigit(letter) ? (char) letter : '_'));
    ClassDesc self = ClassDesc.of(access.host.getPackageName(), simpleName.toString());
    MethodTypeDesc type =
        MethodTypeDesc.of(
            ConstantDescs.CD_long,
            flow.parameters().stream()
                .map(parameter -> Access.describe(parameter.type()))
                .toList());
    Schedule schedule = new Schedule(flow);
    Constants used = new Constants(self, access);
    this.access = access;
    this.constants = used;
    this.bytes =
        FORMAT.build(
            self,
            builder -> {
              builder
                  .withSuperclass(Access.describe(parent))
                  .withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL | ClassFile.ACC_SUPER)
                  .withMethodBody(
                      ConstantDescs.INIT_NAME,
                      ConstantDescs.MTD_void,
                      ClassFile.ACC_PUBLIC,
                      code ->
                          code.aload(0)
                              .invokespecial(
                                  Access.describe(parent),
                                  ConstantDescs.INIT_NAME,
                                  ConstantDescs.MTD_void)
                              .return_())
                  .withMethodBody(
                      method,
                      type,
                      ClassFile.ACC_PUBLIC,
                      code -> new BytecodeWriter(code, flow, schedule, used, access).emit());
              used.declare(builder);
            });
  }

  /**
   * Null if the method is too long for a class file.
   *
   * @param name appears in profiles, and may be any text
   * @param method the method of {@code parent} to override, which returns a long
   */
  public static @Nullable GeneratedClass of(
      String name, Class<?> parent, String method, Flow flow, Access access) {
    try {
      return new GeneratedClass(name, parent, method, flow, access);
    } catch (IllegalArgumentException e) {
      // The length is known only once the method has been written.
      if (String.valueOf(e.getMessage()).contains("Code length")) {
        return null;
      }
      throw e;
    }
  }

  /** The length of the method's bytecode. */
  public int codeSize() {
    return FORMAT
        .parse(bytes)
        .methods()
        .get(1)
        .findAttribute(Attributes.code())
        .orElseThrow()
        .codeLength();
  }

  /** Loads the class, which is unloaded once the instance is garbage. */
  public Object instantiate() {
    try {
      return Access.lookupIn(access.host)
          .defineHiddenClassWithClassData(
              bytes, constants.values(), true, MethodHandles.Lookup.ClassOption.NESTMATE)
          .lookupClass()
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new CannotSpecialize(e);
    }
  }
}
