package dev.decant.connectors.postgres;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.template.Percent;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A database, as libpq's URI and variables name it.
 *
 * @param place the address without its password
 * @param schema that of the tables which name no dataset; empty for the server's choice
 */
record Address(Place place, String url, Properties settings, String schema) {
    private static final Pattern FORM = Pattern.compile(
            "\\w+://(?:([^:/?@]*)(?::([^/?]*))?@)?(\\[[\\da-fA-F:.]+]|[\\w.-]*)(?::(\\d{1,5}))?(?:/([^?@]*))?(?:\\?(.*))?");
    private static final List<String> PARTS = List.of("user", "password", "host", "port", "database");
    private static final List<Option> OPTIONS = List.of(
            new Option("schema", "", "", ""),
            new Option("user", "", "", ""),
            new Option("password", "", "password", ""),
            new Option("connect_timeout", "PGCONNECT_TIMEOUT", "loginTimeout", ""),
            new Option("application_name", "PGAPPNAME", "ApplicationName", ""),
            // PGOPTIONS is meant for other programs too, and its search path would move the tables.
            new Option("options", "", "options", ""),
            new Option("sslmode", "PGSSLMODE", "sslmode", "disable|allow|prefer|require|verify-ca|verify-full"),
            new Option("sslrootcert", "PGSSLROOTCERT", "sslrootcert", ""),
            new Option("sslcert", "PGSSLCERT", "sslcert", ""),
            new Option("sslkey", "PGSSLKEY", "sslkey", ""),
            new Option("sslpassword", "", "sslpassword", ""),
            new Option("sslnegotiation", "PGSSLNEGOTIATION", "sslNegotiation", "postgres|direct"),
            new Option("channel_binding", "PGCHANNELBINDING", "channelBinding", "disable|prefer|require"),
            new Option("target_session_attrs", "", "", "any|read-write|primary"));

    /** Hosts add these for other clients' pools. They say nothing that matters to one connection. */
    private static final Pattern IGNORED =
            Pattern.compile("pgbouncer|supa|connection_limit|pool_timeout|keepalives(_idle|_interval|_count)?");

    /** One of libpq's options, with its variable, the driver's name for it and its values; each is empty for none. */
    private record Option(String name, String variable, String property, String choices) {}

    static Address parse(String address, Map<String, String> environment) {
        Matcher form = FORM.matcher(address);
        if (!form.matches()) {
            throw malformed();
        }
        Map<String, String> given = new HashMap<>();
        for (String name : PARTS) {
            String part = form.group(PARTS.indexOf(name) + 1);
            given.put(
                    name,
                    part == null || part.isEmpty()
                            ? environment.getOrDefault("PG" + name.toUpperCase(Locale.ROOT), "")
                            : Percent.decode(part));
        }
        OPTIONS.forEach(option -> given.putIfAbsent(option.name(), environment.getOrDefault(option.variable(), "")));
        given.values().removeIf(String::isEmpty);
        if (form.group(6) != null) {
            given.putAll(optionsIn(form.group(6)));
        }
        return of(given, environment);
    }

    private static Map<String, String> optionsIn(String query) {
        List<String> known = OPTIONS.stream().map(Option::name).toList();
        Map<String, String> given = new HashMap<>();
        boolean followsPassword = false;
        for (String option : query.split("&", -1)) {
            String[] pair = option.split("=", 2);
            if (pair.length == 2 && known.contains(pair[0])) {
                given.put(pair[0], Percent.decode(pair[1]));
            } else if (followsPassword && !IGNORED.matcher(pair[0]).matches()) {
                throw DecantException.usage(
                        "the PostgreSQL address has an unknown option after the password",
                        "write an & in the password as %26, or choose among " + String.join(", ", known));
            } else if (!option.isEmpty() && !IGNORED.matcher(pair[0]).matches()) {
                throw DecantException.usage(
                        known.contains(pair[0])
                                ? "the PostgreSQL address has no value for " + pair[0]
                                : "the PostgreSQL address has the unknown option " + pair[0],
                        "write NAME=VALUE, and choose among " + String.join(", ", known));
            }
            followsPassword = pair[0].endsWith("password");
        }
        return given;
    }

    private static Address of(Map<String, String> given, Map<String, String> environment) {
        String user = given.getOrDefault("user", System.getProperty("user.name"));
        String database = given.getOrDefault("database", user);
        String host = given.getOrDefault("host", "localhost");
        String server = host + ":" + given.getOrDefault("port", "5432");
        Properties settings = new Properties();
        settings.setProperty("user", user);
        settings.setProperty("loginTimeout", "10");
        settings.setProperty("ApplicationName", "decant");
        settings.setProperty("tcpKeepAlive", "true");
        settings.setProperty("prepareThreshold", "0");
        for (Option option : OPTIONS) {
            String value = given.get(option.name());
            if (value != null && !option.choices().isEmpty() && !value.matches("(?i)" + option.choices())) {
                throw DecantException.usage(
                        "PostgreSQL's " + option.name() + " cannot be " + value,
                        "choose among " + option.choices().replace("|", ", "));
            }
            if (value != null && !option.property().isEmpty()) {
                settings.setProperty(option.property(), value);
            }
        }
        TlsPolicy.settle(settings, host, environment);
        return new Address(
                Place.of("postgresql://" + user + "@" + server + "/" + database),
                "jdbc:postgresql://" + server + "/" + Percent.encode(database),
                settings,
                given.getOrDefault("schema", ""));
    }

    /** It quotes nothing, since any part of a malformed address may be the password. */
    private static DecantException malformed() {
        return DecantException.usage(
                "the PostgreSQL address is malformed",
                "write postgresql://USER@HOST:PORT/DATABASE, with the password in PGPASSWORD or percent-encoded");
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
