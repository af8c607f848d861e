package dev.assay.specialize;

import org.jspecify.annotations.Nullable;

/** What the code being specialized is a part of. */
public interface Surroundings {
  /** What the frame holds. A primitive is boxed. Null if it holds nothing there. */
  @Nullable Term slot(int index);

  /** Ends the block by handing over to the interpreter: at the checkpoint, if there is one. */
  void leave(Block block, Checkpoint.@Nullable Sequel sequel, @Nullable Term value);

  /** Where to go with an exception, which is then in {@link Flow#thrown}. */
  Block handler(Checkpoint.@Nullable Sequel sequel);
}
