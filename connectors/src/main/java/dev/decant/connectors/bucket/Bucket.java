package dev.decant.connectors.bucket;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A store that can be listed. */
public interface Bucket extends ObjectStore {
    /** From this many keys in one folder on, listing it takes fewer requests than asking for each. */
    int WORTH_A_LISTING = 16;

    /**
     * One page of what lies directly below a prefix.
     *
     * @param folders prefixes too, which end in a slash
     * @param next the token of the next page, if there is one
     */
    record Page(
            List<Item> items,
            List<String> folders,
            @Nullable String next) {}

    /** The prefix is empty or ends in a slash. */
    Page page(String prefix, @Nullable String token, int size);

    /** All the pages as one. */
    default Page list(String prefix) {
        Page all = new Page(new ArrayList<>(), new ArrayList<>(), null);
        String token = null;
        do {
            Page page = page(prefix, token, 1000);
            all.items().addAll(page.items());
            all.folders().addAll(page.folders());
            token = page.next();
        } while (token != null);
        return all;
    }

    /** Whether any key starts with the prefix. */
    default boolean holdsAny(String prefix) {
        Page page = page(prefix, null, 1);
        return !page.items().isEmpty() || !page.folders().isEmpty() || page.next() != null;
    }

    @Override
    default Map<String, Item> findAll(Collection<String> keys) throws IOException {
        Map<String, Set<String>> byFolder =
                keys.stream().collect(groupingBy(key -> key.substring(0, key.lastIndexOf('/') + 1), toSet()));
        List<String> lookUps = new ArrayList<>();
        byFolder.forEach((folder, own) -> lookUps.addAll(own.size() < WORTH_A_LISTING ? own : List.of(folder)));
        Set<String> wanted = Set.copyOf(keys);
        return ParallelRequests.map(
                        lookUps,
                        key -> wanted.contains(key)
                                ? find(key).stream().toList()
                                : list(key).items())
                .stream()
                .flatMap(List::stream)
                .filter(item -> wanted.contains(item.key()))
                .collect(toMap(Item::key, item -> item));
    }
}
