package dev.decant.unpack;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.UnpackOptions;
import dev.decant.report.Reporter;
import java.util.Arrays;

/** Counts what goes into and comes out of one origin, for the progress display and to hold it to the limits. The bytes may be counted on several threads. */
final class Meter {
    private static final long FREE_BYTES = 1L << 30;

    private final Place origin;
    private final long size;
    private final UnpackOptions limits;
    private final Reporter reporter;
    private long consumed;
    private long[] producedByLayer = new long[0];
    private long memberCount;

    /** The size is -1 if it is not known. */
    Meter(Place origin, long size, UnpackOptions limits, Reporter reporter) {
        this.origin = origin;
        this.size = size;
        this.limits = limits;
        this.reporter = reporter;
    }

    /** Bytes that are read twice count once, or members that share their data would pass for a large archive. */
    synchronized void consume(long count) {
        long fresh = size < 0 ? count : Math.min(count, size - consumed);
        consumed += fresh;
        reporter.readBytes(fresh);
    }

    void finish() {
        if (size >= 0) {
            consume(size);
        }
    }

    synchronized void produce(int layer, long count) {
        if (layer >= producedByLayer.length) {
            producedByLayer = Arrays.copyOf(producedByLayer, layer + 1);
        }
        producedByLayer[layer] += count;
        requireExpansion(producedByLayer[layer], consumed);
    }

    /** Refuses a member by the size that it declares, before any of it is unpacked. */
    void foresee(long memberSize) {
        if (size >= 0) {
            requireExpansion(memberSize, size);
        }
    }

    void addMember() {
        foreseeMembers(1);
        memberCount++;
    }

    void foreseeMembers(long count) {
        if (count > limits.maxMembers - memberCount) {
            throw DecantException.badData(
                    origin,
                    "the archive has more than " + limits.maxMembers + " members",
                    "if you trust it, raise --max-members");
        }
    }

    void requireDepth(int depth, Place place) {
        if (depth > limits.maxArchiveDepth) {
            throw DecantException.badData(
                    place,
                    "archives lie more than " + limits.maxArchiveDepth + " deep inside each other",
                    "if you trust them, raise --max-archive-depth");
        }
    }

    private void requireExpansion(long unpacked, long packed) {
        if (unpacked > FREE_BYTES && unpacked > (double) packed * limits.maxExpansion) {
            throw DecantException.badData(
                    origin,
                    "it unpacks to more than " + limits.maxExpansion + " times its size",
                    "if you trust it, raise --max-expansion");
        }
    }
}
