package dev.assay.specialize;

import com.oracle.truffle.api.CompilerDirectives;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.Annotation;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.attribute.RuntimeVisibleAnnotationsAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members of a class, with their bytecode and annotations if the class is one of Assay's. */
final class ClassCode {
  private static final ClassValue<ClassCode> ALL =
      new ClassValue<>() {
        @Override
        protected ClassCode computeValue(Class<?> type) {
          return new ClassCode(type);
        }
      };

  private final Class<?> type;
  private final @Nullable ClassModel model;
  private final Map<String, Executable> declared = new HashMap<>();
  private final Map<String, MethodCode> methods = new ConcurrentHashMap<>();
  private final Map<String, FieldCode> fields = new ConcurrentHashMap<>();
  private final List<FieldCode> components;
  private final boolean valueType;

  private ClassCode(Class<?> type) {
    this.type = type;
    this.model = type.getName().startsWith("dev.assay.") && !type.isHidden() ? parse(type) : null;
    for (Method method : type.getDeclaredMethods()) {
      declared.put(method.getName() + MethodCode.typeOf(method).descriptorString(), method);
    }
    for (Executable constructor : type.getDeclaredConstructors()) {
      declared.put(
          ConstantDescs.INIT_NAME + MethodCode.typeOf(constructor).descriptorString(), constructor);
    }
    this.valueType =
        model != null
            && type.isRecord()
            && annotation(model, CompilerDirectives.ValueType.class) != null;
    this.components =
        valueType
            ? Stream.of(type.getRecordComponents())
                .map(component -> field(component.getName()))
                .toList()
            : List.of();
  }

  static ClassCode of(Class<?> type) {
    return ALL.get(type);
  }

  static Class<?> resolve(ClassDesc descriptor) {
    return MethodType.fromMethodDescriptorString(
            "()" + descriptor.descriptorString(), ClassCode.class.getClassLoader())
        .returnType();
  }

  /** Reading annotations from the class file saves the proxies that reflection would make. */
  static @Nullable Annotation annotation(AttributedElement element, Class<?> kind) {
    for (Annotation annotation :
        element
            .findAttribute(Attributes.runtimeVisibleAnnotations())
            .map(RuntimeVisibleAnnotationsAttribute::annotations)
            .orElse(List.of())) {
      if (annotation.className().equalsString(kind.descriptorString())) {
        return annotation;
      }
    }
    return null;
  }

  /** Whether it is a record whose instances have no identity. */
  boolean isValueType() {
    return valueType;
  }

  List<FieldCode> components() {
    return components;
  }

  /** The method that an instance of this class has for a name followed by a descriptor. */
  MethodCode method(String signature) {
    MethodCode known = methods.get(signature);
    if (known == null) {
      known = find(signature);
      if (known == null) {
        throw new CannotSpecialize("the missing method " + signature + " of " + type);
      }
      methods.put(signature, known);
    }
    return known;
  }

  /** The nearest method of this name, which must not be overloaded with as many parameters. */
  MethodCode method(String name, int parameterCount) {
    String key = name + "/" + parameterCount;
    MethodCode known = methods.get(key);
    if (known == null) {
      known =
          declared.entrySet().stream()
              .filter(
                  entry ->
                      entry.getValue().getName().equals(name)
                          && entry.getValue().getParameterCount() == parameterCount)
              .findAny()
              .map(entry -> method(entry.getKey()))
              .orElseGet(() -> of(type.getSuperclass()).method(name, parameterCount));
      methods.put(key, known);
    }
    return known;
  }

  private @Nullable MethodCode find(String signature) {
    Executable own = declared.get(signature);
    if (own != null) {
      return new MethodCode(
          own,
          model == null
              ? null
              : model.methods().stream()
                  .filter(
                      method ->
                          signature.equals(
                              method.methodName().stringValue()
                                  + method.methodType().stringValue()))
                  .findAny()
                  .orElseThrow());
    }
    return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .map(parent -> of(parent).find(signature))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  FieldCode field(String name) {
    return fields.computeIfAbsent(
        name,
        _ -> {
          for (Field field : type.getDeclaredFields()) {
            if (field.getName().equals(name)) {
              return new FieldCode(
                  field,
                  model == null
                      ? null
                      : model.fields().stream()
                          .filter(entry -> entry.fieldName().equalsString(name))
                          .findAny()
                          .orElseThrow());
            }
          }
          return of(type.getSuperclass()).field(name);
        });
  }

  private static ClassModel parse(Class<?> type) {
    try (InputStream bytes =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return ClassFile.of(
              ClassFile.DebugElementsOption.DROP_DEBUG,
              ClassFile.LineNumbersOption.DROP_LINE_NUMBERS)
          .parse(bytes.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
