module {version: 2};
import "helper" as helper {search: "./private"};
import "rates" as $rates;
def shout: helper::louder | ascii_upcase;
def rate($currency): $rates[0][$currency];
def name: "first";
def name: "text";
def countdown: if . > 0 then ., (. - 1 | countdown) else empty end;
