package dev.decant.source.paging;

import dev.decant.json.Value;
import dev.decant.source.http.WebRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Notices an id that comes again on a later page, with other content. Either the API's ids are not unique, or the
 * record has moved there, as it does in a list that is sorted by the time of change. The records after its old place
 * have then moved up, and one of them onto a page that had been read.
 */
final class MovedRecords {
    /** An id, and the page that had it first. */
    record Suspect(String id, WebRequest page) {
        /** Takes the records that the page has now. */
        boolean hasLeft(List<Value> records) {
            return records.stream()
                    .map(Repeats::idOf)
                    .noneMatch(other -> other != null && other.toJson().equals(id));
        }
    }

    private Map<String, WebRequest> older = Map.of();
    private Map<String, WebRequest> recent = new HashMap<>();
    private @Nullable Suspect suspect;

    /** Takes the records of a page, less those that have come just so before. */
    void note(WebRequest page, List<Value> records) {
        if (recent.size() > Repeats.RECORDS_REMEMBERED) {
            older = recent;
            recent = new HashMap<>();
        }
        for (int index = 0; index < records.size() && suspect == null; index++) {
            Value id = Repeats.idOf(records.get(index));
            if (id != null) {
                String json = id.toJson();
                WebRequest first = recent.putIfAbsent(json, page);
                first = first != null ? first : older.get(json);
                suspect = first == null || first.equals(page) ? null : new Suspect(json, first);
            }
        }
    }

    /** The first such id. */
    @Nullable
    Suspect suspect() {
        return suspect;
    }
}
