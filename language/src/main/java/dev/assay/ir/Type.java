package dev.assay.ir;

import dev.assay.arith.FloatFormat;

/** An LLVM type. Compare types with {@code equals}; {@code toString} gives the IR spelling. */
public sealed interface Type extends TypeQueries
    permits IntType,
        FloatType,
        PointerType,
        VectorType,
        ArrayType,
        StructType,
        FunctionType,
        TargetType,
        SpecialType {
  IntType I1 = new IntType(1);
  IntType I8 = new IntType(8);
  IntType I16 = new IntType(16);
  IntType I32 = new IntType(32);
  IntType I64 = new IntType(64);
  FloatType FLOAT = new FloatType(FloatFormat.FLOAT);
  FloatType DOUBLE = new FloatType(FloatFormat.DOUBLE);
  PointerType PTR = new PointerType(0);
  SpecialType VOID = SpecialType.VOID;
}
