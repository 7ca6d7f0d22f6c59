package dev.decant.destination;

import java.util.Locale;
import java.util.Map;

/** Opens one kind of destination. It is found through {@link dev.decant.plugin.Plugins}, and cheap to make. */
public interface DestinationProvider {
    /** What {@code --to} holds before {@code ://}, in lower case. */
    String scheme();

    /** Checks the address, without connecting. */
    Destination open(String address, Map<String, String> environment);

    /** As {@link #open(String, Map)}, for a destination that the table's options shape. */
    default Destination open(String address, DestinationContext context) {
        return open(address, context.environment());
    }

    default boolean serves(String address) {
        return address.toLowerCase(Locale.ROOT).startsWith(scheme() + "://");
    }
}
