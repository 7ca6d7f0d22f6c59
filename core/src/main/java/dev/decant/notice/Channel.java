package dev.decant.notice;

import dev.decant.error.DecantException;
import dev.decant.plugin.Plugins;
import dev.decant.report.Secrets;
import java.io.IOException;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** A way of sending messages, which a connector provides through {@link ServiceLoader}. */
public interface Channel {
    /** Sends to one address. */
    @FunctionalInterface
    interface Sender {
        /** Returns once the message is accepted. No failure's text holds the address. */
        void send(Notice notice) throws IOException;
    }

    /** Its key in an entry of {@code notify}. */
    String key();

    /** What the key's value is, for editors. */
    String description();

    /**
     * Checks the address and the settings that the environment must give. It sends nothing.
     *
     * @throws DecantException if no message could be sent with them
     */
    Sender to(String address, Map<String, String> environment, Secrets secrets);

    /** The installed channels, by key. */
    static Map<String, Channel> installed() {
        Map<String, Channel> channels = new TreeMap<>();
        Plugins.of(Channel.class).forEach(channel -> channels.put(channel.key(), channel));
        return channels;
    }
}
