def louder: . + "!";
