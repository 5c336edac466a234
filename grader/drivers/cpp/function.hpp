// Binds a declared function: converts between the values of a frame and the types that the student chose.
#pragma once

#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace pathgrader {

using SquareGrid = std::vector<std::vector<int>>;

// The current request and its reply. The worker implements it, so that submissions compile faster.
class Codec {
public:
    virtual int read_int() = 0;
    virtual double read_real() = 0;
    virtual std::string read_text() = 0;
    virtual SquareGrid& read_square_grid() = 0;
    virtual void write_int(int value) = 0;
    virtual void write_real(double value) = 0;
    virtual void write_text(const std::string& text) = 0;
    // Fails the case, because `value_description` does not fit the declaration.
    [[noreturn]] virtual void reject_result(const char* value_description) = 0;

protected:
    ~Codec() = default;
};

struct DeclaredFunction {
    // Null unless the student's function fits the signature.
    void (*answer_case)(Codec&) = nullptr;
};

template <class T>
concept Integer = std::is_integral_v<T> && !std::is_same_v<T, bool>;
template <class T>
concept Number = Integer<T> || std::is_floating_point_v<T>;
template <class T>
concept Text = std::is_convertible_v<const T&, std::string>;
template <class T>
concept Range = !Text<T> && requires(T& range) { range.begin() != range.end(); };
template <class T>
concept Sequence = requires(T& sequence, typename T::value_type item) { sequence.push_back(item); };
template <class T>
concept Optional = requires(const T& optional) { optional.has_value(); *optional; };
template <class T>
concept Tuple = requires { std::tuple_size<T>::value; };

struct AnyField {
    template <class T>
    operator T() const;
};

// A struct with two public fields, such as `struct Point { int row, column; }`.
template <class T>
concept FieldPair = std::is_aggregate_v<T> && !Tuple<T> && requires { T{AnyField{}, AnyField{}}; } &&
                    !requires { T{AnyField{}, AnyField{}, AnyField{}}; };

template <class T>
using Item = std::remove_cvref_t<decltype(*std::declval<T&>().begin())>;

// Each wire type has the C++ type of the starter, `Default`; `read_value<T>` for each T that `can_read`; and
// `write_value` for each T that `can_write`.

struct IntType {
    using Default = int;
    template <class T>
    static constexpr bool can_read = Number<T>;
    template <class T>
    static constexpr bool can_write = Integer<T>;

    template <class T>
    static T read_value(Codec& codec) { return static_cast<T>(codec.read_int()); }

    template <class T>
    static void write_value(Codec& codec, T value) {
        const int narrowed = static_cast<int>(value);
        if (static_cast<T>(narrowed) != value) codec.reject_result("an integer beyond 32 bits");
        codec.write_int(narrowed);
    }
};

struct FloatType {
    using Default = double;
    template <class T>
    static constexpr bool can_read = std::is_floating_point_v<T>;
    template <class T>
    static constexpr bool can_write = Number<T>;

    template <class T>
    static T read_value(Codec& codec) { return static_cast<T>(codec.read_real()); }
    static void write_value(Codec& codec, double value) { codec.write_real(value); }
};

struct StringType {
    using Default = std::string;
    template <class T>
    static constexpr bool can_read = std::is_same_v<T, std::string> || std::is_same_v<T, std::vector<char>>;
    template <class T>
    static constexpr bool can_write = Text<T>;

    template <class T>
    static T read_value(Codec& codec) {
        const std::string text = codec.read_text();
        return T(text.begin(), text.end());
    }

    static void write_value(Codec& codec, const std::string& text) { codec.write_text(text); }
};

// A string, a character or an integer.
struct LabelType {
    template <class T>
    static constexpr bool can_write = Text<T> || Integer<T>;

    template <class T>
    static void write_value(Codec& codec, const T& label) {
        if constexpr (std::is_same_v<T, char>) {
            codec.write_text(std::string(1, label));
        } else if constexpr (Integer<T>) {
            codec.write_text(std::to_string(label));
        } else {
            codec.write_text(label);
        }
    }
};

struct CostType {
    template <class T>
    static constexpr bool can_write = Number<T>;

    static void write_value(Codec& codec, double cost) {
        codec.write_int(1);
        codec.write_real(cost);
    }
};

// Writes a tuple, a pair or a struct as one value of each of `Types`.
template <class... Types>
struct TupleType {
    template <class T>
    static auto tie_fields(const T& value) {
        if constexpr (Tuple<T>) {
            return std::apply([](const auto&... fields) { return std::tie(fields...); }, value);
        } else {
            const auto& [first, second] = value;
            return std::tie(first, second);
        }
    }

    template <class... Fields>
    static constexpr bool can_write_fields(std::tuple<const Fields&...>* /*unused*/) {
        if constexpr (sizeof...(Fields) == sizeof...(Types)) return (Types::template can_write<Fields> && ...);
        return false;
    }

    template <class T>
    static constexpr bool can_write = [] {
        if constexpr (Tuple<T> || FieldPair<T>) {
            return can_write_fields(static_cast<decltype(tie_fields(std::declval<T>()))*>(nullptr));
        }
        return false;
    }();

    template <class T>
    static void write_value(Codec& codec, const T& value) {
        std::apply([&](const auto&... fields) { (Types::write_value(codec, fields), ...); }, tie_fields(value));
    }
};

struct CellType {
    using Default = std::pair<int, int>;
    using Coordinates = TupleType<IntType, IntType>;
    template <class T>
    static constexpr bool can_write = Coordinates::can_write<T> || requires { requires Range<T> && Integer<Item<T>>; };
    template <class T>
    static constexpr bool can_read = can_write<T>;

    template <class T>
    static T read_value(Codec& codec) {
        const int row = codec.read_int(), column = codec.read_int();
        if constexpr (Sequence<T>) {
            return T{static_cast<Item<T>>(row), static_cast<Item<T>>(column)};
        } else {
            T cell{};
            auto& [first, second] = cell;
            first = row;
            second = column;
            return cell;
        }
    }

    template <class T>
    static void write_value(Codec& codec, const T& cell) {
        if constexpr (Coordinates::can_write<T>) {
            Coordinates::write_value(codec, cell);
        } else {
            if (cell.size() != 2) codec.reject_result("a cell that is not a row and a column");
            for (const auto coordinate : cell) IntType::write_value(codec, coordinate);
        }
    }
};

template <class Type>
struct DefaultOf {
    using type = std::nullptr_t;
};

template <class Type>
    requires requires { typename Type::Default; }
struct DefaultOf<Type> {
    using type = typename Type::Default;
};

template <class ItemType>
struct ListType {
    using Default = std::vector<typename DefaultOf<ItemType>::type>;
    template <class T>
    static constexpr bool can_read =
        requires { requires Range<T> && Sequence<T> && ItemType::template can_read<Item<T>>; };
    template <class T>
    static constexpr bool can_write = requires { requires Range<T> && ItemType::template can_write<Item<T>>; };

    template <class T>
    static T read_value(Codec& codec) {
        T items;
        for (int count = codec.read_int(); count > 0; count--) {
            items.push_back(ItemType::template read_value<Item<T>>(codec));
        }
        return items;
    }

    template <class T>
    static void write_value(Codec& codec, T items) {
        int count = 0;
        for ([[maybe_unused]] const auto& item : items) count++;
        codec.write_int(count);
        for (const auto& item : items) ItemType::write_value(codec, item);
    }
};

struct SquareGridType {
    using Default = SquareGrid;
    template <class T>
    static constexpr bool can_read = false;

    template <class T>
    static T& read_value(Codec& codec) { return codec.read_square_grid(); }
};

// A value of `Type`, which may be in a `std::optional`. An empty one is `COMPONENT_COUNT` empty components.
template <class Type, int COMPONENT_COUNT = 1>
struct OptionalType {
    template <class T>
    static constexpr bool can_write =
        Type::template can_write<T> ||
        requires { requires Optional<T> && Type::template can_write<typename T::value_type>; };

    template <class T>
    static void write_value(Codec& codec, const T& value) {
        if constexpr (!Optional<T>) {
            Type::write_value(codec, value);
        } else if (value.has_value()) {
            Type::write_value(codec, *value);
        } else {
            for (int index = 0; index < COMPONENT_COUNT; index++) codec.write_int(0);
        }
    }
};

template <class... Types>
struct TypeList {};

template <class Result, class... Parameters>
TypeList<std::remove_cvref_t<Parameters>...> deduce_parameters(int /*unused*/, Result (*function)(Parameters...));

template <class ResultType, class... ParameterTypes>
struct Signature {
    // Prefers the starter's parameter types, which also suit overloads and templates, to the deduced ones.
    template <class Caller, class Deducer>
    static constexpr DeclaredFunction bind_function(Caller /*unused*/, Deducer /*unused*/) {
        if constexpr (std::is_invocable_v<Caller, typename ParameterTypes::Default&...>) {
            return bind_arguments<Caller, typename ParameterTypes::Default...>();
        } else if constexpr (std::is_invocable_v<Deducer, int>) {
            return bind_deduced<Caller>(std::invoke_result_t<Deducer, int>{});
        }
        return {};
    }

private:
    template <class Caller, class... Arguments>
    static constexpr DeclaredFunction bind_deduced(TypeList<Arguments...> /*unused*/) {
        if constexpr (sizeof...(Arguments) == sizeof...(ParameterTypes)) {
            if constexpr ((ParameterTypes::template can_read<Arguments> && ...)) return bind_arguments<Caller, Arguments...>();
        }
        return {};
    }

    template <class Caller, class... Arguments>
    static constexpr DeclaredFunction bind_arguments() {
        if constexpr (std::is_invocable_v<Caller, Arguments&...>) {
            if constexpr (ResultType::template can_write<std::remove_cvref_t<std::invoke_result_t<Caller, Arguments&...>>>) {
                return {answer_case<Caller, Arguments...>};
            }
        }
        return {};
    }

    template <class Caller, class... Arguments>
    static void answer_case(Codec& codec) {
        // Only a braced list evaluates the arguments of a call in order.
        struct Call {
            Call(Codec& reply, decltype(ParameterTypes::template read_value<Arguments>(reply))&&... arguments) {
                ResultType::write_value(reply, Caller{}(arguments...));
            }
        };
        Call{codec, ParameterTypes::template read_value<Arguments>(codec)...};
    }
};

}  // namespace pathgrader

// Invocable unless `name` is overloaded or a template. Its result lists the parameter types.
#define PATHGRADER_DEDUCER(name) \
    [](auto pathgrader_tag) -> decltype(pathgrader::deduce_parameters(pathgrader_tag, name)) { return {}; }
