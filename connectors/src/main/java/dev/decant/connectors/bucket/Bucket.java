package dev.decant.connectors.bucket;

import dev.decant.connectors.bucket.ObjectStore.Children;

/** A store that can be listed. */
public interface Bucket extends ObjectStore {
    /** All the pages of the listing of a prefix, which is empty or ends in a slash. */
    Children list(String prefix);

    /** Whether any key starts with the prefix. */
    boolean holdsAny(String prefix);
}
