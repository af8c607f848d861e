package dev.assay.specialize;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.LinkedHashMap;
import java.util.Map;

/** The objects that generated code uses. Each gets a static final field, which HotSpot folds. */
final class Constants {
  private final ClassDesc owner;
  private final Access access;
  private final Map<Known, Integer> numbers = new LinkedHashMap<>();

  Constants(ClassDesc owner, Access access) {
    this.owner = owner;
    this.access = access;
  }

  void push(CodeBuilder code, Known constant) {
    if (constant.value() == null) {
      code.aconst_null();
    } else if (constant.type().isPrimitive()) {
      code.loadConstant((ConstantDesc) constant.value());
    } else {
      code.getstatic(
          owner, nameOf(numbers.computeIfAbsent(constant, _ -> numbers.size())), typeOf(constant));
    }
  }

  /** What the class must be given as its class data. */
  Object[] values() {
    return numbers.keySet().stream().map(Known::value).toArray();
  }

  /** Adds the fields and their initializer. */
  void declare(ClassBuilder type) {
    numbers.forEach(
        (constant, number) ->
            type.withField(
                nameOf(number), typeOf(constant), ClassFile.ACC_STATIC | ClassFile.ACC_FINAL));
    type.withMethodBody(
        ConstantDescs.CLASS_INIT_NAME,
        ConstantDescs.MTD_void,
        ClassFile.ACC_STATIC,
        code -> {
          ClassDesc array = ConstantDescs.CD_Object.arrayType();
          code.invokestatic(
                  ConstantDescs.CD_MethodHandles,
                  "lookup",
                  MethodTypeDesc.of(ConstantDescs.CD_MethodHandles_Lookup))
              .ldc(ConstantDescs.DEFAULT_NAME)
              .ldc(array)
              .invokestatic(
                  ConstantDescs.CD_MethodHandles,
                  "classData",
                  MethodTypeDesc.of(
                      ConstantDescs.CD_Object,
                      ConstantDescs.CD_MethodHandles_Lookup,
                      ConstantDescs.CD_String,
                      ConstantDescs.CD_Class))
              .checkcast(array);
          numbers.forEach(
              (constant, number) ->
                  code.dup()
                      .loadConstant(number)
                      .aaload()
                      .checkcast(typeOf(constant))
                      .putstatic(owner, nameOf(number), typeOf(constant)));
          code.return_();
        });
  }

  private static String nameOf(int number) {
    return "constant" + number;
  }

  private ClassDesc typeOf(Known constant) {
    return Access.describe(access.nameable(constant.type()));
  }
}
