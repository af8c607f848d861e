/**
 * The text formats of the C library: conversion specifications, and numbers to and from text. Byte
 * strings are Java strings with one character per byte. Knows nothing of guest memory, and may use
 * only {@code arith}.
 */
@NullMarked
package dev.assay.builtins.format;

import org.jspecify.annotations.NullMarked;
