package dev.decant.connectors.files;

import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One load, over all its tries.
 *
 * @param touched the paths that it has written or deleted so far
 */
record PathClaims(String id, Set<String> touched) {
    PathClaims() {
        this(UUID.randomUUID().toString(), ConcurrentHashMap.newKeySet());
    }
}
