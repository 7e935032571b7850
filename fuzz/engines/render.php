<?php
// Reads {templates, contexts}, and writes each template's renderings, or null if its engine refuses it.
require "Twig/autoload.php";

function render_php(string $source, array $context): string
{
    extract($context);
    ob_start();
    try {
        eval("?>" . $source);
        return ob_get_contents();
    } finally {
        ob_end_clean();
    }
}

$job = json_decode(stream_get_contents(STDIN), true);
$twig = new Twig\Environment(new Twig\Loader\ArrayLoader());
$renderings = [];
foreach ($job["templates"] as $source) {
    try {
        $render = $argv[1] === "twig" ? $twig->createTemplate($source)->render(...) : fn ($c) => render_php($source, $c);
        $renderings[] = array_map($render, $job["contexts"]);
    } catch (Throwable) {
        $renderings[] = null;
    }
}
echo json_encode($renderings);
