package dev.decant.load;

import dev.decant.destination.Destination;
import dev.decant.destination.DestinationContext;
import dev.decant.destination.DestinationProvider;
import dev.decant.error.DecantException;
import dev.decant.options.TableOptions;
import dev.decant.plugin.Plugins;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * One of the places where a table lives.
 *
 * @param label its address, without password and options
 */
public record TableLocation(String label, Destination destination) {
    public static final String WAREHOUSE = "warehouse";

    /** Those of a job, each once. It checks the addresses, and connects to none. */
    public static List<TableLocation> allOf(Job job, LoadContext context) {
        List<String> addresses = job.options().commit.to;
        return (addresses.isEmpty() ? Stream.of(WAREHOUSE) : addresses.stream().distinct())
                .map(address -> new TableLocation(labelOf(address), open(address, job, context)))
                .toList();
    }

    /** Whether local SQL can see the rows of a table with these options. */
    public static boolean includesWarehouse(TableOptions options) {
        return options.commit.to.isEmpty() || options.commit.to.contains(WAREHOUSE);
    }

    public boolean isWarehouse() {
        return label.equals(WAREHOUSE);
    }

    private static String labelOf(String address) {
        return address.replaceFirst("(?s)(://.*?)\\?.*", "$1").replaceFirst("(?s)(://[^:/@]*):.*@", "$1@");
    }

    private static Destination open(String address, Job job, LoadContext context) {
        if (address.equals(WAREHOUSE)) {
            return context.warehouse();
        }
        StringJoiner known = new StringJoiner(", ").add(WAREHOUSE);
        for (DestinationProvider provider : Plugins.of(DestinationProvider.class)) {
            if (provider.serves(address)) {
                return provider.open(
                        address,
                        new DestinationContext(
                                job.options(),
                                job.variables(),
                                context.base(),
                                context.project(),
                                context.environment()));
            }
            known.add(provider.scheme() + "://...");
        }
        // Any part of an address of unknown form may be a password.
        throw DecantException.usage(
                "--to " + address.replaceFirst("(?s)(:/*).*[@?].*", "$1...") + " is not a destination",
                "write " + known);
    }
}
