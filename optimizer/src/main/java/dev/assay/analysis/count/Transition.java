package dev.assay.analysis.count;

import dev.assay.ir.BasicBlock;

/** All the edges from one block to another. */
record Transition(BasicBlock from, BasicBlock to) {}
