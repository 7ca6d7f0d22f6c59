package dev.decant.source.transfer;

import java.time.Instant;

/** What a folder says of a file. It tells a watcher that the file has appeared or is still growing, and no more. */
public record Listing(long size, Instant modified) {}
