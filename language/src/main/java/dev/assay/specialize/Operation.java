package dev.assay.specialize;

import java.lang.classfile.CodeBuilder;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What is left to be done at run time: some bytecode, and the terms that it finds on the stack. */
public final class Operation implements Term {
  enum Effect {
    NONE,
    /** It must not be moved past a write. */
    READS,
    WRITES
  }

  private final Class<?> type;
  final Effect effect;
  final List<Term> inputs;

  /** The types that the bytecode needs the inputs to have. */
  final List<Class<?>> inputTypes;

  final Consumer<CodeBuilder> code;

  /** The class to make an instance of before the inputs are pushed, for a constructor. */
  @Nullable Class<?> instantiates;

  /** Where control goes if it throws. */
  @Nullable Block handler;

  /** The opcode, field or method, for operations that are looked into. */
  @Nullable Object what;

  int uses;

  /** How many writes follow the place where it is evaluated. */
  int writesAfter;

  /** Whether it is evaluated where its one user is, so that it needs no variable. */
  boolean deferred;

  Operation(
      Class<?> type,
      Effect effect,
      List<Term> inputs,
      List<Class<?>> inputTypes,
      Consumer<CodeBuilder> code) {
    this.type = Term.computed(type);
    this.effect = effect;
    this.inputs = inputs;
    this.inputTypes = inputTypes;
    this.code = code;
  }

  static Operation pure(Class<?> type, List<Term> inputs, Consumer<CodeBuilder> code) {
    return new Operation(
        type, Effect.NONE, inputs, Collections.nCopies(inputs.size(), Object.class), code);
  }

  @Override
  public Class<?> type() {
    return type;
  }
}
