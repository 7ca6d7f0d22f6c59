package dev.decant.source.paging;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonWriter;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notices pages that come twice, in whatever order their records are, and records that slip onto a later page. */
final class Repeats {
    static final int RECORDS_REMEMBERED = 100_000;
    private static final List<String> ID_KEYS = List.of("id", "_id", "Id", "ID", "uuid", "guid");

    private final Hasher64 hasher = Hashing.xxh3_64();
    private final ByteSink json = new ByteSink();
    private final JsonWriter writer = JsonWriter.keepingNumbers(json);
    private final Set<Long> pages = new HashSet<>();
    private Set<Long> older = Set.of();
    private Set<Long> recent = new HashSet<>();
    private Set<Long> previousPage = Set.of();

    /** Records that are equal within one page show that an id does not make a record one of a kind. */
    private boolean idsRepeat;

    private List<Long> previousOrder = List.of();
    private boolean isShuffled;
    private long dropped;
    private long doubted;

    /** The records that are no twins of earlier ones, or nothing if the whole page has come before. */
    Optional<List<Value>> sift(List<Value> records) {
        List<Long> hashes = hashesOf(records);
        if (!records.isEmpty() && !pages.add(hashOfPage(hashes))) {
            return Optional.empty();
        }
        Set<Long> page = new HashSet<>(hashes);
        idsRepeat |= page.size() < hashes.size();
        List<Value> fresh = new ArrayList<>();
        for (int index = 0; index < records.size(); index++) {
            Long hash = hashes.get(index);
            if (!idsRepeat && hasCome(hash) && idOf(records.get(index)) != null) {
                dropped++;
            } else {
                doubted += previousPage.contains(hash) ? 1 : 0;
                fresh.add(records.get(index));
            }
        }
        int twins = records.size() - fresh.size();
        int before = previousOrder.size();
        isShuffled |= twins > before || !hashes.subList(0, twins).equals(previousOrder.subList(before - twins, before));
        previousOrder = hashes;
        remember(page);
        return Optional.of(fresh);
    }

    /** How many records were left out, since one with the same id and content had come. */
    long dropped() {
        return dropped;
    }

    /** Whether twins came anywhere but from the end of one page to the start of the next, where new records push them. */
    boolean isShuffled() {
        return isShuffled;
    }

    /** How many others were also on the page before theirs, though no page has two that are alike. */
    long doubted() {
        return idsRepeat ? 0 : doubted;
    }

    /** Whether a page holds a record that has not come yet, as far as can be told. It is not remembered. */
    boolean isNew(List<Value> records) {
        List<Long> hashes = hashesOf(records);
        return !previousPage.containsAll(hashes) && !pages.contains(hashOfPage(hashes));
    }

    private boolean hasCome(Long hash) {
        return recent.contains(hash) || older.contains(hash);
    }

    private void remember(Set<Long> page) {
        if (recent.size() > RECORDS_REMEMBERED) {
            older = recent;
            recent = new HashSet<>();
        }
        recent.addAll(page);
        previousPage = page.isEmpty() ? previousPage : page;
    }

    /** Null if it has none. */
    static @Nullable Value idOf(Value record) {
        if (record instanceof JsonObject object) {
            for (int index = 0; index < object.size(); index++) {
                if (ID_KEYS.contains(object.keyAt(index).toString())
                        && object.valueAt(index).isTruthy()) {
                    return object.valueAt(index);
                }
            }
        }
        return null;
    }

    private List<Long> hashesOf(List<Value> records) {
        List<Long> hashes = new ArrayList<>();
        for (Value record : records) {
            json.clear();
            writer.write(record);
            hashes.add(hasher.hashBytesToLong(json.bytes(), 0, json.size()));
        }
        return hashes;
    }

    private long hashOfPage(List<Long> hashes) {
        HashStream64 page = hasher.hashStream();
        hashes.stream().sorted().forEach(page::putLong);
        return page.getAsLong();
    }
}
