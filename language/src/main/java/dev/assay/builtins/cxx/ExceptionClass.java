package dev.assay.builtins.cxx;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The standard exception classes. */
enum ExceptionClass {
  EXCEPTION(null),
  BAD_ALLOC(EXCEPTION),
  BAD_ARRAY_NEW_LENGTH(BAD_ALLOC),
  BAD_CAST(EXCEPTION),
  BAD_TYPEID(EXCEPTION),
  BAD_EXCEPTION(EXCEPTION),
  BAD_FUNCTION_CALL(EXCEPTION),
  BAD_WEAK_PTR(EXCEPTION),
  LOGIC_ERROR(EXCEPTION),
  DOMAIN_ERROR(LOGIC_ERROR),
  INVALID_ARGUMENT(LOGIC_ERROR),
  LENGTH_ERROR(LOGIC_ERROR),
  OUT_OF_RANGE(LOGIC_ERROR),
  RUNTIME_ERROR(EXCEPTION),
  RANGE_ERROR(RUNTIME_ERROR),
  OVERFLOW_ERROR(RUNTIME_ERROR),
  UNDERFLOW_ERROR(RUNTIME_ERROR),
  REGEX_ERROR(RUNTIME_ERROR),
  SYSTEM_ERROR(RUNTIME_ERROR),
  FAILURE(SYSTEM_ERROR);

  private final @Nullable ExceptionClass base;
  private final String simpleName = name().toLowerCase(Locale.ROOT);
  private final String mangled =
      simpleName.equals("failure")
          ? "St8ios_base7failureB5cxx11"
          : "St".concat(Integer.toString(simpleName.length())).concat(simpleName);

  ExceptionClass(@Nullable ExceptionClass base) {
    this.base = base;
  }

  @Nullable ExceptionClass base() {
    return base;
  }

  String simpleName() {
    return simpleName;
  }

  String mangled() {
    return mangled;
  }

  String typeName() {
    return Member.typeName(mangled);
  }

  /** Whether objects hold a message, in the word after the virtual table pointer. */
  boolean hasMessage() {
    return this == LOGIC_ERROR || this == RUNTIME_ERROR || (base != null && base.hasMessage());
  }

  /** What {@code what()} gives for a class without a message. */
  String description() {
    return this == BAD_FUNCTION_CALL || this == BAD_WEAK_PTR ? simpleName : "std::" + simpleName;
  }
}
