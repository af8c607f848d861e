package dev.assay.runtime;

/**
 * The choices about a machine's semantics that hold for its whole life.
 *
 * @param strict for comparing runs: enforces {@code noalias} and {@code captures}, which cost much,
 *     and lets any address become a pointer
 * @param tracksChoices see {@link Choices}
 * @param listsHeap whether {@link Heap#liveObjects} is wanted
 */
public record Settings(
    Limits limits,
    int vscale,
    long seed,
    boolean strict,
    boolean tracksChoices,
    boolean listsHeap) {}
