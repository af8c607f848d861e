package dev.assay.ir;

/** A constant whose value is worked out from others, usually from the address of a global. */
public sealed interface ConstantExpr extends Constant
    permits CastExpr, BinaryExpr, GepExpr, OtherExpr {}
