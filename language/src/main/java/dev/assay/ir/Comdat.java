package dev.assay.ir;

/**
 * A group of globals that the linker keeps or drops together; {@code selection} is {@code any} or
 * the like.
 */
public record Comdat(String name, String selection) {}
