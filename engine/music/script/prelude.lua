-- Builds the globals of a script. Whatever could differ between runs is replaced or left out, and whatever
-- could loop for long inside C is written here, where the budget counts it.
local engine = ...

local function only(library, names)
  local kept = {}
  for name in names:gmatch("%S+") do kept[name] = library[name] end
  return kept
end

-- Merge sort is stable. Lua's own sort picks its pivots by the clock.
local function sort(list, before)
  before = before or function(a, b) return a < b end
  local size, width = #list, 1
  while width < size do
    local merged = {}
    for first = 1, size, 2 * width do
      local left, right = first, first + width
      local left_end, right_end = math.min(right, size + 1), math.min(right + width, size + 1)
      while left < left_end or right < right_end do
        if left < left_end and (right >= right_end or not before(list[right], list[left])) then
          merged[#merged + 1], left = list[left], left + 1
        else
          merged[#merged + 1], right = list[right], right + 1
        end
      end
    end
    for index = 1, size do list[index] = merged[index] end
    width = 2 * width
  end
end

local function sorted_pairs(map)
  if type(map) ~= "table" then error("pairs needs a table, not " .. type(map)) end
  local keys = {}
  for key in next, map do
    if type(key) ~= "number" and type(key) ~= "string" then error("pairs can order only numbers and text") end
    keys[#keys + 1] = key
  end
  sort(keys, function(a, b) return type(a) == type(b) and a < b or type(a) < type(b) end)
  local index = 0
  return function()
    repeat index = index + 1 until keys[index] == nil or map[keys[index]] ~= nil
    return keys[index], keys[index] and map[keys[index]]
  end
end

-- The sign of a NaN differs between machines, and so does an address.
local function unsigned_if_nan(value)
  if value ~= value then return math.abs(value) end
  return value
end

local function text_of(value)
  return (type(value) == "table" or type(value) == "function") and type(value) or tostring(unsigned_if_nan(value))
end

local function charged_by_length(operation)
  return function(list, ...)
    if type(list) == "table" then engine.charge(math.min(#list, 1 << 30) // 4) end
    return operation(list, ...)
  end
end

local function missing(name, advice)
  return function() error(name .. " is not available to scripts" .. advice) end
end

local format, repeated, matches = string.format, string.rep, string.gmatch
local strings = only(string, "byte char len lower reverse sub upper")
function strings.format(pattern, ...)
  for conversion in matches(pattern, "%%[-+ #.%d]*(.?)") do
    if conversion == "p" then error("%p is not available to scripts") end
  end
  local values = table.pack(...)
  for index = 1, values.n do
    values[index] = (type(values[index]) == "number" and unsigned_if_nan or text_of)(values[index])
  end
  return format(pattern, table.unpack(values, 1, values.n))
end
function strings.rep(text, count, separator)
  if count > 4096 then error("the script is past the limit of 4 KiB in a string") end
  return repeated(text, count, separator)
end

local tables = { sort = sort, pack = table.pack }
for name, operation in pairs(only(table, "insert remove")) do tables[name] = charged_by_length(operation) end
tables.concat = charged_by_length(function(list, separator, first, last)
  local items = {}
  for index = first or 1, last or #list do items[index] = unsigned_if_nan(list[index]) end
  return table.concat(items, unsigned_if_nan(separator), first or 1, last or #list)
end)
function tables.unpack(list, first, last)
  engine.charge(math.max(0, (last or #list) - (first or 1)))
  return table.unpack(list, first, last)
end

local maths = only(math, "abs ceil floor fmod huge max maxinteger min mininteger modf pi sqrt tointeger type")
maths.sin, maths.cos, maths.exp, maths.pow = engine.sin, engine.cos, engine.exp, engine.pow
-- The quotient can fall just short of a whole power, and its floor would then be one too low.
function maths.log(value, base)
  base = base or engine.exp(1)
  local power = engine.log2(value) / engine.log2(base)
  local whole = (power + 0.5) // 1
  return math.abs(power - whole) < 1e-9 and engine.pow(base, whole) == value and whole or power
end
maths.random = missing("math.random", "; use rng, which follows the seed")
maths.randomseed = maths.random

local globals = only(_G, "assert error ipairs select tonumber type")
globals.math, globals.string, globals.table = maths, strings, tables
globals.pairs, globals.tostring = sorted_pairs, text_of
-- operators.cpp puts this on both sides of each .. in a script.
globals._NAN_FILTER = setmetatable({}, {
  __add = unsigned_if_nan,
  __concat = function(_, value) return unsigned_if_nan(value) end,
})
function globals.print(...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = text_of(words[index]) end
  engine.print(table.concat(words, " "))
end

getmetatable("").__index = strings
return setmetatable(globals, { __index = function(_, name) error('unknown name "' .. text_of(name) .. '"') end })
