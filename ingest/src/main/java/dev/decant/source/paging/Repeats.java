package dev.decant.source.paging;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.decant.json.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Notices pages that come twice, in whatever order their records are, and records that slip onto the next page. */
final class Repeats {
    private final Hasher64 hasher = Hashing.xxh3_64();
    private final Set<Long> pages = new HashSet<>();
    private Set<Long> previousRecords = Set.of();
    private long overlap;

    boolean isRepeat(List<Value> records) {
        if (records.isEmpty()) {
            return false;
        }
        List<Long> hashes = hashesOf(records);
        if (!pages.add(hashOfPage(hashes))) {
            return true;
        }
        overlap += hashes.stream().filter(previousRecords::contains).count();
        previousRecords = new HashSet<>(hashes);
        return false;
    }

    /** How many records were also on the page before theirs. */
    long overlap() {
        return overlap;
    }

    /** Whether a page holds a record that has not come yet, as far as can be told. It is not remembered. */
    boolean isNew(List<Value> records) {
        List<Long> hashes = hashesOf(records);
        return !previousRecords.containsAll(hashes) && !pages.contains(hashOfPage(hashes));
    }

    private List<Long> hashesOf(List<Value> records) {
        return records.stream()
                .map(record -> hasher.hashCharsToLong(record.toJson()))
                .sorted()
                .toList();
    }

    private long hashOfPage(List<Long> hashes) {
        HashStream64 page = hasher.hashStream();
        hashes.forEach(page::putLong);
        return page.getAsLong();
    }
}
