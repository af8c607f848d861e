package dev.assay.specialize;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.FieldModel;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** A field, and whether its value may be taken for a constant. */
final class FieldCode {
  final Field field;
  final boolean constant;
  private final int stableDimensions;

  FieldCode(Field field, @Nullable FieldModel model) {
    Annotation promise = model == null ? null : ClassCode.annotation(model, CompilationFinal.class);
    boolean children =
        model != null
            && ClassCode.annotation(model, com.oracle.truffle.api.nodes.Node.Children.class)
                != null;
    boolean child =
        model != null
            && ClassCode.annotation(model, com.oracle.truffle.api.nodes.Node.Child.class) != null;
    this.field = field;
    this.constant =
        (Modifier.isFinal(field.getModifiers()) || promise != null || child)
            && field.trySetAccessible();
    // The compiler's own tables for switches on enums are synthetic.
    this.stableDimensions =
        children || field.isSynthetic()
            ? 1
            : promise == null || promise.elements().isEmpty()
                ? 0
                : ((AnnotationValue.OfInt) promise.elements().getFirst().value()).intValue();
  }

  Class<?> type() {
    return field.getType();
  }

  /** {@code holder} is null for a static field. */
  Known read(@Nullable Object holder) {
    try {
      return Known.of(type(), field.get(holder), stableDimensions);
    } catch (IllegalAccessException e) {
      throw new CannotSpecialize(e);
    }
  }
}
