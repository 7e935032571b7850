# Reads {templates, contexts}, and writes each template's renderings, or null if its engine refuses it.
require "json"
require "erubi"
require "liquid"

def render(source, context)
  return Liquid::Template.parse(source, error_mode: :strict).render!(context) if ARGV[0] == "liquid"

  scope = binding
  context.each { |name, value| scope.local_variable_set(name, value) }
  scope.eval(Erubi::Engine.new(source, trim: false).src)
end

job = JSON.parse($stdin.read)
renderings = job["templates"].map do |source|
  job["contexts"].map { |context| render(source, context) }
rescue StandardError, SyntaxError
  nil
end
puts JSON.generate(renderings)
