package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.notice.Channel;
import dev.decant.notice.Notice.Event;
import dev.decant.template.Template;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * One entry of {@code notify}.
 *
 * @param tables those that it hears of; if empty, all
 */
record Recipient(Place place, Channel channel, Template address, Set<Event> events, Set<TableName> tables) {
    static final String WHEN = "when";
    static final String TABLES = "tables";

    /** Reads an entry, unless a mistake leaves it with no address. */
    static Optional<Recipient> read(Yaml item, Names names, Set<TableName> declared, ProjectErrors mistakes) {
        Map<String, Channel> channels = Channel.installed();
        List<String> keys = new ArrayList<>(channels.keySet());
        keys.addAll(List.of(WHEN, TABLES));
        Set<Event> events = EnumSet.noneOf(Event.class);
        Set<TableName> tables = new HashSet<>();
        List<Yaml.Entry> addresses = new ArrayList<>();
        int earlierMistakes = mistakes.count();
        for (Yaml.Entry entry : new Yaml.Entry(item.place(), "notify", item).entries("webhook: URL")) {
            mistakes.check(entry.place(), () -> {
                if (channels.containsKey(entry.key())) {
                    addresses.add(entry);
                } else if (entry.key().equals(WHEN)) {
                    entry.words().forEach(word -> events.add(event(word)));
                } else if (entry.key().equals(TABLES)) {
                    entry.words().forEach(word -> tables.add(Project.oneOf(declared, word)));
                } else {
                    throw entry.unknown(keys, "its keys are " + String.join(", ", keys));
                }
            });
        }
        if (addresses.size() > 1 || (addresses.isEmpty() && mistakes.count() == earlierMistakes)) {
            throw DecantException.usage(
                    "an entry of notify takes exactly one of " + String.join(", ", channels.keySet()),
                    "give each address an entry of its own, starting with a dash");
        }
        return addresses.stream()
                .findFirst()
                .map(address -> new Recipient(
                        address.place(),
                        Objects.requireNonNull(channels.get(address.key())),
                        names.template(address.text()),
                        events.isEmpty() ? Set.of(Event.FAILURE) : events,
                        tables));
    }

    boolean wants(Event event, TableName table) {
        return events.contains(event) && (tables.isEmpty() || tables.contains(table));
    }

    private static Event event(String word) {
        for (Event event : Event.values()) {
            if (event.toString().equalsIgnoreCase(word)) {
                return event;
            }
        }
        throw DecantException.usage(
                "'" + word + "' is not something to be told of", "write loaded, failure, or [loaded, failure]");
    }
}
