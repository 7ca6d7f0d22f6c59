package dev.decant.flow.digest;

import dev.decant.error.Place;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What an input held when it was read.
 *
 * @param heads the hashes of its first 64, 128, 256... bytes, as far as it goes and up to 64 KiB. Contents that differ
 *     in one of them need not be read again to tell that neither begins with the other
 * @param endsLine whether it is empty or ends in a line break
 */
@SuppressWarnings("serial") // Its collections are the JDK's own, which are serializable.
public record Digest(
        Place place, Map<String, String> values, String hash, long bytes, List<String> heads, boolean endsLine)
        implements Serializable {
    static final int SHORTEST_HEAD = 64;
    static final int LONGEST_HEAD = 64 << 10;

    /** Extends a piece of an input by the next. */
    public Digest followedBy(Digest next) {
        return new Digest(
                place, values, ContentHash.join(hash, next.hash, next.bytes), bytes + next.bytes, heads, next.endsLine);
    }

    /** The longest of its heads, which every content that begins with it has too; empty if it has none. */
    public String head() {
        return heads.isEmpty() ? "" : heads.get(heads.size() - 1);
    }
}
